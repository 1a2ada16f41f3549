import * as z from 'zod';
import { FAIL_ON, SEVERITIES } from './severity.ts';

const ruleLevels = z.record(z.string(), z.enum([...SEVERITIES, 'off']));
export type RuleLevels = z.output<typeof ruleLevels>;

const override = z.strictObject({
  paths: z
    .union([z.string().transform((one) => [one]), z.array(z.string()).min(1)])
    .describe("Globs for the API's paths, such as /admin/**."),
  rules: ruleLevels.describe('A severity, or "off", by rule id.'),
});

export const lintSettings = z
  .strictObject({
    rules: ruleLevels.default({}).describe('A severity, or "off", by rule id.'),
    overrides: z
      .array(override)
      .default([])
      .describe('Severities for some paths. The last that matches wins.'),
    failOn: z.enum(FAIL_ON).default('error').describe('The mildest severity that fails the run.'),
    minScore: z.number().min(0).max(100).optional().describe('A lower score fails the run.'),
    maxTools: z.int().positive().default(60).describe('More operations than this are too-many-tools.'),
  })
  .prefault({});

export type LintSettings = z.output<typeof lintSettings>;
