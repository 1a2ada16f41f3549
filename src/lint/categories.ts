import type { OperationFacts } from '../analysis/facts.ts';

export interface Category {
  title: string;
  /** Its share of the score, out of 100. */
  weight: number;
  /** The operations that it judges, in words and as a test. */
  covers: string;
  applies(facts: OperationFacts): boolean;
}

const collections = { covers: 'collections', applies: (facts: OperationFacts) => Boolean(facts.collection) };
const everything = { covers: 'every operation', applies: () => true };

export const CATEGORIES = {
  filtering: { title: 'Filtering', weight: 25, ...collections },
  paging: { title: 'Paging', weight: 20, ...collections },
  bulk: {
    title: 'Bulk work',
    weight: 10,
    covers: 'collections and reads of one item',
    applies: ({ collection, singleItem, effect }) =>
      Boolean(collection) || (Boolean(singleItem) && effect.value === 'read'),
  },
  payloads: { title: 'Payloads', weight: 15, ...everything },
  documentation: { title: 'Documentation', weight: 15, ...everything },
  access: { title: 'Safety and access', weight: 15, ...everything },
} satisfies Record<string, Category>;

export type CategoryId = keyof typeof CATEGORIES;
export const CATEGORY_IDS = Object.keys(CATEGORIES) as CategoryId[];
