import type { OpenAPIV2, OpenAPIV3_2 } from 'openapi-types';
import type { RequestBody, Response } from '../../model/api.ts';
import { childLocation } from '../../model/location.ts';
import type { Located } from '../refs/spec-files.ts';
import { readContents } from './contents.ts';
import { type Context, objectAt, type RawOperation, requestPartAt } from './context.ts';
import { flagOf, isExtension, objectOf, stringOf, type Unchecked } from './fields.ts';
import { mediaTypesOf, responseContents } from './swagger-bodies.ts';

type RawRequestBody = Unchecked<OpenAPIV3_2.RequestBodyObject>;
type RawResponse = Unchecked<OpenAPIV3_2.ResponseObject | OpenAPIV2.ResponseObject>;

export function readRequestBody(operation: Located<RawOperation>, context: Context): RequestBody | undefined {
  if (operation.value.requestBody === undefined) return undefined;
  const location = childLocation(operation.location, 'requestBody');
  const written = { value: operation.value.requestBody, location };
  const body: Located<RawRequestBody> | undefined = requestPartAt(written, 'its body', context);
  if (!body) return undefined;

  const required = flagOf(body.value.required) ?? false;
  const contents = readContents(body, context);
  if (contents.length === 0) {
    if (!required) return undefined;
    context.diagnostics.warn(body.location, 'The request body names no media type. It is taken as JSON.');
    contents.push({ mediaType: 'application/json' });
  }
  return { description: stringOf(body.value.description), required, contents, location: body.location };
}

export function readResponses(operation: Located<RawOperation>, context: Context): Response[] {
  const produces = mediaTypesOf(operation.value, 'produces', context);
  const responses: Response[] = [];
  for (const [key, value] of Object.entries(objectOf(operation.value.responses))) {
    if (isExtension(key)) continue;
    const status = /^default$/i.test(key) ? 'default' : key.toUpperCase();
    const written = { value, location: childLocation(operation.location, 'responses', key) };
    const found = objectAt(written, context) ?? { value: {}, location: written.location };
    responses.push(readResponse(status, found, produces, context));
  }
  return responses;
}

const shared = new WeakMap<RawResponse, Response>();

function readResponse(
  status: string,
  found: Located<RawResponse>,
  produces: string[],
  context: Context,
): Response {
  const { value: raw, location } = found;
  const known = shared.get(raw);
  if (known) return known.status === status ? known : { ...known, status };

  const isSwaggerStyle = raw.content === undefined && (context.isSwagger || raw.schema !== undefined);
  const hasBody = raw.schema !== undefined || (status !== '204' && status !== '304');
  const response: Response = {
    status,
    description: stringOf(raw.description),
    headers: Object.keys(objectOf(raw.headers)).map((name) => name.toLowerCase()),
    contents:
      isSwaggerStyle && hasBody ? responseContents(found, produces, context) : readContents(found, context),
    location,
  };
  // In Swagger 2.0 the media types are the operation's, so only the schema can be shared.
  if (!isSwaggerStyle) shared.set(raw, response);
  return response;
}
