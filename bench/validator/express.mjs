import { once } from 'node:events';
import cookieParser from 'cookie-parser';
import express from 'express';
import { middleware } from 'express-openapi-validator';
import { resolved } from '../support/refs.mjs';

const ACCEPTED = 'x-accepted';

/** The same body, with what the validator doesn't infer: that it is optional, and a part's type behind a `$ref`. */
function spelledOut(spec, requestBody) {
  const body = { required: false, ...structuredClone(resolved(spec, requestBody)) };
  const multipart = body.content?.['multipart/form-data'];
  if (!multipart?.schema) return body;
  multipart.schema = structuredClone(resolved(spec, multipart.schema));
  const { properties = {} } = multipart.schema;
  for (const [name, part] of Object.entries(properties)) properties[name] = resolved(spec, part);
  return body;
}

/** A query in a path is not valid OpenAPI, so each pair becomes a required parameter: a constant, or its `{variable}`. */
function withQueryMoved(parameters, query) {
  const moved = [...new URLSearchParams(query)].map(([name, value]) => {
    const declared = parameters.find((parameter) => value === `{${parameter.name}}`);
    const schema = declared?.schema ?? { type: 'string', ...(!value.includes('{') && { enum: [value] }) };
    return { name, in: 'query', required: true, allowEmptyValue: value === '', explode: false, schema };
  });
  const isMoved = ({ name, in: place }) =>
    place === 'path'
      ? query.includes(`{${name}}`)
      : place === 'query' && moved.some((own) => own.name === name);
  return [...parameters.filter((parameter) => !isMoved(parameter)), ...moved];
}

function specOfOne(spec, { method, path }) {
  const [route, query = ''] = path.split('#')[0].split('?');
  const item = resolved(spec, spec.paths[path]);
  const operation = { ...item[method.toLowerCase()] };
  const declared = [...(item.parameters ?? []), ...(operation.parameters ?? [])].map((node) =>
    resolved(spec, node),
  );
  const overriding = new Map(declared.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter]));
  operation.parameters = withQueryMoved([...overriding.values()], query);
  operation.requestBody &&= spelledOut(spec, operation.requestBody);
  // References into the other paths must still lead somewhere.
  const paths = { [route]: { [method.toLowerCase()]: operation } };
  const text = JSON.stringify({ ...spec, servers: [{ url: '/' }], paths, 'x-paths': spec.paths });
  return JSON.parse(text.replaceAll('"#/paths/', '"#/x-paths/'));
}

function validatorOf(spec, operation) {
  // The fields of a form are all text, and one field alone may be a list.
  const coerceTypes = ['form', 'multipart'].includes(operation.body?.format) && 'array';
  return middleware({
    apiSpec: specOfOne(spec, operation),
    validateApiSpec: false,
    validateRequests: { coerceTypes },
  });
}

/** express-openapi-validator on loopback. It judges each request by the operation last given to `expect`. */
export async function startExpress(spec) {
  let validator;
  const app = express()
    .use(cookieParser(), express.json({ type: ['*/json', '+json'], strict: false }))
    .use(express.urlencoded({ extended: true }))
    .use((request, response, next) => validator(request, response, next))
    .use((request, response, next) => {
      // The validator lets through a request that it takes to be none of its business.
      if (!request.openapi) return next(new Error('no operation matched'));
      response.status(204).set(ACCEPTED, 'yes').end();
    })
    .use(({ message }, _request, response, _next) => response.status(400).json({ message }));
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    expect(operation) {
      validator = express.Router().use(validatorOf(spec, operation));
    },
    objectionsIn: ({ headers, bytes, status }) =>
      ACCEPTED in headers ? [] : [bytes.length > 0 ? JSON.parse(bytes) : { message: `Status ${status}` }],
    close: () => server.close().closeAllConnections(),
  };
}
