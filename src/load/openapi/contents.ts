import type { OpenAPIV3_2 } from 'openapi-types';
import type { Content } from '../../model/api.ts';
import { childLocation } from '../../model/location.ts';
import type { ParameterStyle, PartEncoding } from '../../runtime/plan/request.ts';
import { isObject } from '../../runtime/values.ts';
import type { Located } from '../refs/spec-files.ts';
import { type Context, objectAt } from './context.ts';
import { choiceOf, flagOf, objectOf, stringOf, type Unchecked } from './fields.ts';

type RawMediaType = Unchecked<OpenAPIV3_2.MediaTypeObject>;

const PART_STYLES: ParameterStyle[] = ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'];

/** The `content` of a request body, a response or a parameter. */
export function readContents(holder: Located<{ content?: unknown }>, context: Context): Content[] {
  if (!isObject(holder.value.content)) return [];
  return Object.entries(holder.value.content).map(([mediaType, value]) => {
    const media = objectAt(
      { value, location: childLocation(holder.location, 'content', mediaType) },
      context,
    );
    return media ? readContent(mediaType, media, context) : { mediaType };
  });
}

function readContent(mediaType: string, media: Located<RawMediaType>, context: Context): Content {
  const { value: raw, location } = media;
  const read = (key: 'schema' | 'itemSchema') =>
    context.schemas.read({ value: raw[key], location: childLocation(location, key) });

  const content: Content = { mediaType };
  if (raw.itemSchema !== undefined) content.schema = { type: 'array', items: read('itemSchema') };
  else if (raw.schema !== undefined) content.schema = read('schema');
  if (isObject(raw.encoding)) {
    const parts = Object.entries(raw.encoding).map(([name, part]) => [name, readEncoding(objectOf(part))]);
    content.encoding = Object.fromEntries(parts);
  }
  const example = raw.example ?? firstExample(media, context) ?? objectOf(raw.schema).example;
  if (example !== undefined) content.example = example;
  return content;
}

function readEncoding(raw: Unchecked<OpenAPIV3_2.EncodingObject>): PartEncoding {
  const encoding: PartEncoding = {};
  const contentType = stringOf(raw.contentType);
  const style = choiceOf(raw.style, PART_STYLES);
  const explode = flagOf(raw.explode);
  if (contentType) encoding.contentType = contentType;
  if (style) encoding.style = style;
  if (explode !== undefined) encoding.explode = explode;
  return encoding;
}

function firstExample({ value, location }: Located<RawMediaType>, context: Context): unknown {
  if (!isObject(value.examples)) return undefined;
  const found = context.files.follow({ value: Object.values(value.examples)[0], location });
  const example = 'problem' in found ? {} : objectOf(found.value);
  return example.dataValue ?? example.value;
}
