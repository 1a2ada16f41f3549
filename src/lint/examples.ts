// Parts that the rules' examples share. They refer to the base spec of the rule reference.

export const PAGE = '{name: page, in: query, schema: {type: integer}}';
export const PAGE_SIZE = '{name: limit, in: query, schema: {type: integer, maximum: 100}}';

/** A spec's `paths` with one list, which takes these parameters. More paths can follow it. */
export function ordersTaking(...parameters: string[]): string {
  const items = parameters.map((parameter) => `\n              - ${parameter}`).join('');
  return `
      paths:
        /orders:
          get:${items && `\n            parameters:${items}`}
            responses: {200: {$ref: '#/components/responses/Orders'}}`;
}

/** One more path, which reads one item. */
export const ONE_ORDER = `
        /orders/{id}:
          get:
            parameters: [{$ref: '#/components/parameters/Id'}]
            responses: {200: {$ref: '#/components/responses/Order'}}`;
