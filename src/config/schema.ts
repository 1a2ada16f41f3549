import * as z from 'zod';
import { EFFECTS } from '../runtime/plan/operation.ts';
import { authSettings } from './auth.ts';
import { lintSettings } from './lint.ts';
import { pagingSettings } from './paging.ts';
import { querySettings } from './query.ts';

export const MAX_TOOL_NAME_LENGTH = 46;

const strings = z.union([z.string().transform((one) => [one]), z.array(z.string())]).default([]);
const fixedValues = z.record(z.string(), z.json());

const operationSettings = z.strictObject({
  name: z
    .string()
    .regex(/^[A-Za-z_][\w-]*$/, 'use letters, digits, _ and -, starting with a letter')
    .max(MAX_TOOL_NAME_LENGTH)
    .optional()
    .describe("The tool's name."),
  description: z.string().optional().describe("Replaces the spec's summary and description."),
  effect: z.enum(EFFECTS).optional().describe('What a call does, whatever its method.'),
  fixed: fixedValues
    .optional()
    .describe('Values that are always sent and vanish from the tool, by parameter name or as body.PROPERTY.'),
  batch: z.boolean().optional().describe('Whether it gets a batch tool.'),
  ...pagingSettings,
  ...querySettings,
});

const prompt = z.strictObject({
  name: z.string().min(1),
  description: z.string(),
  arguments: z
    .array(
      z.strictObject({
        name: z.string(),
        description: z.string().optional(),
        required: z.boolean().optional(),
      }),
    )
    .optional(),
  text: z.string().describe('The prompt. {{name}} stands for the argument of that name.'),
});

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  name: z
    .string()
    .min(1)
    .optional()
    .describe("The server's name. By default it comes from the spec's title."),
  include: strings.describe('Keep only these: a tool name or glob, tag:NAME, path:/glob/** or method:GET.'),
  exclude: strings.describe('Leave these out. The patterns are those of include.'),
  readOnly: z.boolean().default(false).describe('Keep only reads.'),
  batchWrites: z.boolean().default(false).describe('Give writes of one item a batch tool too.'),
  mode: z
    .enum(['auto', 'direct', 'discovery'])
    .optional()
    .describe('List every tool, or five that find them.'),
  schemaProfile: z
    .enum(['portable', 'gemini'])
    .default('portable')
    .describe('The dialect of listed schemas.'),
  structuredOutput: z.boolean().default(false).describe('List outputSchema and return structuredContent.'),
  overlay: strings.describe('OpenAPI Overlay files, applied in order, relative to this file.'),
  specHeader: strings.describe('"Name: value" headers for fetching the spec.'),
  allowRemoteRefs: z.boolean().default(false).describe('Let $ref fetch from other origins.'),
  pin: strings.describe('Tools that discovery mode lists beside its own.'),
  fixed: fixedValues.default({}).describe('Fixed values for every operation that has such a parameter.'),
  operations: z
    .record(z.string(), operationSettings)
    .default({})
    .describe('Settings by operationId, its snake-case form, or "METHOD /path".'),
  auth: authSettings,
  prompts: z.array(prompt).default([]).describe('Prompts of your own.'),
  lint: lintSettings,
});

export type Config = z.output<typeof configSchema>;
export type OperationSettings = z.output<typeof operationSettings>;
