import { z } from 'zod';

export const authSettings = z
  .record(
    z.string(),
    z.strictObject({
      in: z.enum(['header', 'query', 'cookie']).optional().describe('Where the credential goes.'),
      name: z.string().optional().describe('The header, query parameter or cookie that carries it.'),
      prefix: z.string().optional().describe('Text put before it, such as "token ".'),
    }),
  )
  .default({})
  .describe("A credential's place or prefix, by security scheme name.");
