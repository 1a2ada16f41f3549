import * as z from 'zod';

const off = z.literal(false);

/** The keys of an operation's settings that say which conditions go to the API and where items are. */
export const querySettings = {
  pushdown: z
    .union([off, z.record(z.string(), z.union([z.string(), off]))])
    .optional()
    .describe('By field, the parameter (or body.PROPERTY) that takes an eq condition on it. false for none.'),
  hiddenDefaults: z
    .record(
      z.string(),
      z.union([
        off,
        z.strictObject({
          all: z.json().optional().describe('The value that asks for every row.'),
          default: z.json().optional().describe('What the API assumes when it is left out.'),
        }),
      ]),
    )
    .optional()
    .describe(
      'By parameter (or body.PROPERTY), a filter that hides rows when left out. false if it does not.',
    ),
  item: z
    .union([
      off,
      z.strictObject({
        operation: z.string().describe('The read of one item, by operationId or "METHOD /path".'),
        parameter: z.string().optional().describe("Its parameter that takes the item's id."),
        idField: z.string().optional().describe("The row's field that holds the id."),
      }),
    ])
    .optional()
    .describe("Where to fetch the fields that a list's rows lack. false for nowhere."),
};
