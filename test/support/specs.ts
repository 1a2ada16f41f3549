// Small builders for the specs that tests need.
export const string = { type: 'string' };
export const integer = { type: 'integer' };
export const number = { type: 'number' };
export const boolean = { type: 'boolean' };
export const binary = { type: 'string', format: 'binary' };
export const dateTime = { type: 'string', format: 'date-time' };
export const arrayOf = (items) => ({ type: 'array', items });
export const objectOf = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

/** `count` properties of one schema, named `prefix0` onwards. */
export function fieldsNamed(prefix, count, schema) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}${index}`, schema]));
}

function parameterIn(place) {
  return (name, schema = string, more = {}) => ({
    name,
    in: place,
    required: place === 'path',
    schema,
    ...more,
  });
}
export const inPath = parameterIn('path');
export const inQuery = parameterIn('query');
export const inHeader = parameterIn('header');
export const inCookie = parameterIn('cookie');

/** `accepts` and `returns` are schemas, sent as `acceptsType` and `returnsType`. Other keys pass through. */
export function operation(operationId, settings = {}) {
  const json = 'application/json';
  const {
    accepts,
    acceptsType = json,
    returns = objectOf({ ok: boolean }),
    returnsType = json,
    ...more
  } = settings;
  return {
    operationId,
    requestBody: accepts && { required: true, content: { [acceptsType]: { schema: accepts } } },
    responses: { 200: { description: 'Success', content: { [returnsType]: { schema: returns } } } },
    ...more,
  };
}

/** A spec from `{ 'GET /orders': operation(...) }`. Its server is named `shop`, so its variables start `SHOP_MCP_`. */
export function specOf(operations, more = {}) {
  const paths = {};
  for (const [key, definition] of Object.entries(operations)) {
    const [method, ...path] = key.split(' ');
    paths[path.join(' ')] = { ...paths[path.join(' ')], [method.toLowerCase()]: definition };
  }
  return { openapi: '3.0.3', info: { title: 'Shop', version: '1' }, paths, ...more };
}

export const orderSchema = objectOf({
  id: integer,
  customer: string,
  status: { type: 'string', enum: ['new', 'paid', 'shipped'] },
  total: number,
  placed_at: dateTime,
});

export function orders(count) {
  return Array.from({ length: count }, (_, index) => ({
    id: index + 1,
    customer: `Customer ${index % 11}`,
    status: ['new', 'paid', 'shipped'][index % 3],
    total: (index % 40) + 0.25,
    placed_at: new Date(Date.UTC(2026, 0, 1 + index)).toISOString(),
  }));
}
