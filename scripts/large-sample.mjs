// A made-up spec with the habits of large ones. The build runs it, so that the code which reads them is in the cache.
const NOUNS = ['order', 'invoice', 'refund', 'parcel', 'coupon', 'supplier', 'depot', 'route', 'driver'];

const text = { type: 'string', maxLength: 200, description: 'A <b>short</b> text. See the [guide](/guide).' };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const objectOf = (properties, more) => ({ type: 'object', properties, ...more });
const namesUpTo = (count) => Array.from({ length: count }, (_, index) => `name_${index}`);
const manyFields = objectOf(Object.fromEntries(namesUpTo(120).map((name) => [name, text])));

const fields = {
  id: text,
  state: { type: 'string', enum: ['open', 'closed'], nullable: true },
  code: { type: 'string', pattern: '^[A-Z]+$', format: 'code' },
  zone: { type: 'string', enum: namesUpTo(60) },
  owner: { anyOf: [text, ref('order')], nullable: true },
  parent: { allOf: [ref('order')], nullable: true },
  labels: { type: 'object', additionalProperties: text },
  lines: { type: 'array', items: { oneOf: [manyFields, text] } },
};

const inQuery = (name, schema) => ({
  name,
  in: 'query',
  schema,
  style: 'form',
  description: 'Defaults to 10.',
});
const replying = (schema, type = 'application/json') => ({
  200: { description: 'Done', content: { [type]: { schema } } },
  default: { description: 'Failed' },
});
const operation = (operationId, responses, more) => ({
  operationId,
  description: '<p>Does it.</p>',
  responses,
  ...more,
});

function pathsOf(noun) {
  const page = objectOf({ data: { type: 'array', items: ref(noun) }, has_more: { type: 'boolean' } });
  const listing = [
    inQuery('starting_after', text),
    inQuery('limit', { type: 'integer' }),
    inQuery('state', fields.state),
  ];
  const form = {
    schema: objectOf(fields, { required: ['id'] }),
    encoding: { labels: { style: 'deepObject' } },
  };
  const requestBody = { content: { 'application/x-www-form-urlencoded': form } };
  const parameters = [{ name: 'id', in: 'path', required: true, schema: text }];
  const item = replying(ref(noun));
  return Object.entries({
    [`/v1/${noun}s`]: {
      get: operation(`list ${noun}s`, replying(page), { parameters: listing }),
      post: operation(`create ${noun}`, item, { requestBody }),
    },
    [`/v1/${noun}s/search`]: {
      get: operation(`search ${noun}s`, replying(page), { parameters: [inQuery('cursor', text)] }),
    },
    [`/v1/${noun}s/{id}`]: {
      parameters,
      get: operation(`get ${noun}`, item),
      delete: operation(`delete the ${noun} with all of its lines and labels for good`, item),
    },
    [`/v1/${noun}s/{id}/pdf`]: {
      parameters,
      get: operation(undefined, replying({ type: 'string', format: 'binary' }, 'application/pdf')),
    },
  });
}

export function largeSample() {
  return {
    openapi: '3.0.3',
    info: { title: 'Sample', version: '1' },
    servers: [{ url: 'https://localhost' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(NOUNS.flatMap(pathsOf)),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(NOUNS.map((noun) => [noun, objectOf(fields)])),
    },
  };
}
