export type CredentialPlace = 'header' | 'query' | 'cookie' | 'path' | 'body';

export type SecuritySchemePlan =
  | {
      type: 'apiKey';
      in: CredentialPlace;
      name: string;
      prefix?: string;
      /** It is no login by itself (a one-time code, a user to act as), so it is sent beside one. */
      supplement?: boolean;
    }
  | { type: 'basic' }
  | { type: 'bearer'; prefix?: string }
  | { type: 'oauth2'; tokenUrl?: string; refreshUrl?: string; scopes?: string[]; prefix?: string };

/**
 * Alternatives, each naming the schemes that are sent together. `[[]]` is an operation declared public, and
 * `[]` one that the spec says nothing about.
 */
export type SecurityPlan = string[][];

export function isSupplement(scheme: SecuritySchemePlan | undefined): boolean {
  return scheme?.type === 'apiKey' && scheme.supplement === true;
}
