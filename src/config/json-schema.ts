import * as z from 'zod';
import type { JsonObject } from '../runtime/values.ts';
import { configSchema } from './schema.ts';

/** The config's JSON Schema, published as config.schema.json for editors. */
export function configJsonSchema(): JsonObject {
  return { title: 'Shimwright config', ...z.toJSONSchema(configSchema, { io: 'input' }) };
}
