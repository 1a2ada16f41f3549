import type { ParameterPlan } from '../plan/request.ts';
import { shapeOf } from '../schema/flatten.ts';
import { typeOf } from '../schema/keywords.ts';
import type { SchemaSource } from '../schema/schema.ts';

/** URIs and prompts carry only text. This is that text as the parameter's type, where nothing is lost. */
export function typedArgument(text: string, parameter: ParameterPlan, schemas: SchemaSource): unknown {
  const type = typeOf(shapeOf(parameter.schema, schemas));
  if ((type === 'integer' || type === 'number') && String(Number(text)) === text) return Number(text);
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return type === 'array' ? text.split(',') : text;
}
