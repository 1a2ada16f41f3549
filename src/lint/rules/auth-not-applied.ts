import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

const scheme = `
      components:
        securitySchemes:
          token: {type: http, scheme: bearer}`;

export const authNotApplied: Rule = {
  id: 'auth-not-applied',
  severity: 'warning',
  category: 'access',
  title: 'A security scheme is never applied',
  why: 'A client that follows the spec sends no credential, so an agent gets a 401 that it can do nothing about.',
  fix: 'Name the scheme under `security`, at the root or on each operation that needs it.',
  when: 'The spec declares security schemes, and neither its root nor any operation applies one of them.',
  examples: {
    failing: scheme,
    passing: `
      security: [{token: []}]${scheme}`,
  },
  checkSpec({ facts: { api, auth } }) {
    const declared = Object.entries(api.securitySchemes);
    // A spare scheme beside one that is in use keeps no one out.
    if (declared.some(([name]) => !auth.neverApplied.includes(name))) return [];
    return declared.map(([name, { location, extensions }]) => ({
      message: `The security scheme ${quoted(name)} is declared and never applied.`,
      subject: name,
      location,
      extensions,
    }));
  },
};
