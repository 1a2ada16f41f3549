import * as z from 'zod';

const schemeSettings = z.strictObject({
  type: z
    .enum(['apiKey', 'basic', 'bearer', 'oauth2'])
    .optional()
    .describe('Defines a scheme that the spec lacks, or corrects one. A name implies apiKey.'),
  in: z.enum(['header', 'query', 'cookie']).optional().describe('Where the credential goes.'),
  name: z.string().min(1).optional().describe('The header, query parameter or cookie that carries it.'),
  prefix: z.string().optional().describe('Text put before it, such as "token ".'),
  tokenUrl: z.string().optional().describe('Where OAuth 2 tokens come from.'),
  scopes: z.array(z.string()).optional().describe('The OAuth 2 scopes to ask for.'),
});

export type SchemeSettings = z.output<typeof schemeSettings>;

export const authSettings = z
  .record(z.string(), schemeSettings)
  .default({})
  .describe("A credential's type, place or prefix, by security scheme name.");
