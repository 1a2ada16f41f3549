export type SecuritySchemePlan =
  | { type: 'apiKey'; in: 'header' | 'query' | 'cookie'; name: string; prefix?: string }
  | { type: 'basic' }
  | { type: 'bearer'; prefix?: string }
  | { type: 'oauth2'; tokenUrl?: string; refreshUrl?: string; scopes?: string[] };

/** Alternatives, each naming the schemes that are sent together. */
export type SecurityPlan = string[][];
