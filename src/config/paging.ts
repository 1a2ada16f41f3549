import * as z from 'zod';

const input = z.string().min(1);
const replyPath = z.string().min(1);

const paging = z.strictObject({
  style: z
    .enum(['none', 'page', 'offset', 'cursor', 'lastId', 'nextUrl', 'linkHeader'])
    .optional()
    .describe('How to get the next page.'),
  parameter: input.optional().describe('What takes the position: a parameter, or body.PROPERTY.'),
  first: z.int().min(0).optional().describe('The number of the first page or row.'),
  size: z
    .union([input, z.literal(false)])
    .optional()
    .describe('What takes the page size, or false if nothing does.'),
  maxSize: z.int().min(1).optional().describe('The largest page size to ask for.'),
  next: replyPath.optional().describe('The dotted path of the next cursor or URL in a reply.'),
  idField: z.string().min(1).optional().describe("For lastId, the row's field that is sent."),
  total: replyPath.optional().describe('The dotted path of the number of rows in the whole collection.'),
  hasMore: replyPath.optional().describe('The dotted path of a flag that is true when more rows follow.'),
});

/** The keys of an operation's settings that say where its rows are and how it is paged. */
export const pagingSettings = {
  collection: z.boolean().optional().describe('Whether it returns a collection, and so gets the list shims.'),
  rows: replyPath.optional().describe('The dotted path of the rows in a reply, or "." for the reply itself.'),
  paging: paging.optional().describe('How it is paged. What is left out is inferred.'),
};

export type PagingSettings = z.output<typeof paging>;
