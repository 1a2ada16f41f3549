import type { OpenAPIV2, OpenAPIV3_2 } from 'openapi-types';
import type { Parameter } from '../../model/api.ts';
import { childLocation, type Location } from '../../model/location.ts';
import type { ParameterPlace, ParameterStyle } from '../../runtime/plan/request.ts';
import type { JsonObject } from '../../runtime/values.ts';
import type { Located } from '../refs/spec-files.ts';
import { textAt } from '../text/spelling.ts';
import { readContents } from './contents.ts';
import { type Context, requestPartAt, UnusableOperation } from './context.ts';
import { choiceOf, extensionsOf, flagOf, listOf, stringOf, type Unchecked } from './fields.ts';

export type RawParameter = Unchecked<
  OpenAPIV3_2.ParameterObject | Pick<OpenAPIV2.GeneralParameterObject, 'type' | 'items' | 'collectionFormat'>
>;

/** A parameter as the spec lists it. Those in `body` and `formData` are Swagger 2.0's way to describe a body. */
export interface Declared extends Located<RawParameter> {
  name: string;
  place: ParameterPlace | 'body' | 'formData';
}

type Serialisation = Pick<Parameter, 'style' | 'explode'>;

const PLACES = ['query', 'path', 'header', 'cookie', 'querystring', 'body', 'formData'] as const;

const STYLES: Record<ParameterPlace, ParameterStyle[]> = {
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'tabDelimited', 'deepObject'],
  path: ['simple', 'label', 'matrix'],
  header: ['simple'],
  cookie: ['form', 'cookie'],
  querystring: [],
};

const DELIMITED_STYLES = { ssv: 'spaceDelimited', tsv: 'tabDelimited', pipes: 'pipeDelimited' } as const;

/** The `parameters` of a path item or an operation, by what makes each one distinct. */
export function declaredIn(
  holder: Located<{ parameters?: unknown }>,
  context: Context,
): Map<string, Declared> {
  const { parameters } = holder.value;
  const declared = new Map<string, Declared>();
  for (const [index, value] of listOf(parameters).entries()) {
    const location = childLocation(holder.location, 'parameters', index);
    const found = requestPartAt({ value, location }, 'a parameter', context);
    const parameter = found && declare(found, context);
    if (!parameter) continue;
    const key = keyOf(parameter);
    if (declared.has(key)) {
      context.diagnostics.warn(
        location,
        `Parameter "${parameter.name}" is declared twice. The last one is used.`,
      );
    }
    declared.set(key, parameter);
  }
  return declared;
}

function keyOf({ name, place }: Declared): string {
  if (place === 'body') return place;
  return `${place} ${place === 'header' ? name.toLowerCase() : name}`;
}

function declare({ value, location }: Located<JsonObject>, context: Context): Declared | undefined {
  const place = choiceOf(value.in === 'form' ? 'formData' : value.in, PLACES);
  const name = textAt(value, 'name') ?? '';
  if (place && (name !== '' || place === 'body' || place === 'querystring')) {
    return { value, location, name: name || place, place };
  }
  const flaw = name ? `"${name}" does not say where it goes (its "in")` : 'has no name';
  if (flagOf(value.required) && name) throw new UnusableOperation(`its required parameter ${flaw}`);
  context.diagnostics.warn(location, `A parameter ${flaw}, so it is left out.`);
  return undefined;
}

const parameters = new WeakMap<RawParameter, Parameter>();

/** A component that many operations share gives them all the same object. */
export function readParameter(declared: Declared, place: ParameterPlace, context: Context): Parameter {
  const { value: raw, location, name } = declared;
  const known = parameters.get(raw);
  if (known) return known;

  const [content] = readContents(declared, context);
  const parameter: Parameter = {
    name,
    in: place,
    schema: content?.schema ?? context.schemas.read(schemaOf(declared)),
    ...serialisationOf(declared, place, context),
    extensions: extensionsOf(raw),
    location,
  };
  const description = stringOf(raw.description);
  if (description) parameter.description = description;
  if (place === 'path' || flagOf(raw.required)) parameter.required = true;
  if (flagOf(raw.deprecated)) parameter.deprecated = true;
  if (flagOf(raw.allowReserved)) parameter.allowReserved = true;
  if (content) parameter.mediaType = content.mediaType;
  parameters.set(raw, parameter);
  return parameter;
}

/** Swagger 2.0 puts a parameter's schema keywords among its own, and so do OpenAPI 3 specs converted by hand. */
export function schemaOf({ value, location }: Declared): Located {
  if (value.schema !== undefined) return { value: value.schema, location: childLocation(location, 'schema') };
  return { value: copyWithout(value, ['description', 'required', 'deprecated']), location };
}

function copyWithout(raw: JsonObject, keys: string[]): JsonObject {
  const copy = { ...raw };
  for (const key of keys) copy[key] = undefined;
  if (raw.type === 'string' && raw.default !== undefined) copy.default = textAt(raw, 'default');
  return copy;
}

export function serialisationOf(declared: Declared, place: ParameterPlace, context: Context): Serialisation {
  const raw = declared.value;
  const hasOwnStyle = raw.style !== undefined || raw.explode !== undefined;
  const isSwaggerList =
    (raw.type === 'array' && raw.schema === undefined) || raw.collectionFormat !== undefined;
  if (isSwaggerList && !hasOwnStyle) return collectionFormatOf(raw.collectionFormat, place);

  const serialisation: Serialisation = {};
  const style = readStyle(raw.style, place, declared.location, context);
  const explode = flagOf(raw.explode);
  if (style) serialisation.style = style;
  if (explode !== undefined) serialisation.explode = explode;
  return serialisation;
}

function collectionFormatOf(written: unknown, place: ParameterPlace): Serialisation {
  const format = choiceOf(written, ['csv', 'ssv', 'tsv', 'pipes', 'multi']) ?? 'csv';
  if (format !== 'csv' && format !== 'multi') return { style: DELIMITED_STYLES[format], explode: false };
  return place === 'query' || place === 'cookie' ? { style: 'form', explode: format === 'multi' } : {};
}

function readStyle(written: unknown, place: ParameterPlace, location: Location, context: Context) {
  const style = choiceOf(written, STYLES[place]);
  if (!style && typeof written === 'string') {
    const message = `A ${place} parameter can't have the style "${written}". The default style is used.`;
    context.diagnostics.warn(childLocation(location, 'style'), message);
  }
  return style;
}
