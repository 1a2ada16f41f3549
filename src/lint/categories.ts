import type { OperationFacts } from '../analysis/facts.ts';

export type CategoryId = 'filtering' | 'paging' | 'bulk' | 'payloads' | 'documentation' | 'access';

export interface Category {
  title: string;
  /** Its share of the score, out of 100. */
  weight: number;
  /** Which operations it judges. Without this, all. */
  applies?(facts: OperationFacts): boolean;
}

const isCollection = ({ collection }: OperationFacts) => collection !== undefined;
const readsOneItem = ({ singleItem, effect }: OperationFacts) =>
  singleItem !== undefined && effect.value === 'read';

export const CATEGORIES: Record<CategoryId, Category> = {
  filtering: { title: 'Filtering', weight: 25, applies: isCollection },
  paging: { title: 'Paging', weight: 20, applies: isCollection },
  bulk: { title: 'Bulk work', weight: 10, applies: (facts) => isCollection(facts) || readsOneItem(facts) },
  payloads: { title: 'Payloads', weight: 15 },
  documentation: { title: 'Documentation', weight: 15 },
  access: { title: 'Safety and access', weight: 15 },
};

export const CATEGORY_IDS = Object.keys(CATEGORIES) as CategoryId[];
