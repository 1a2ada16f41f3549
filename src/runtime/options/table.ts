import type { RunOptions } from './run-options.ts';

export interface OptionSpec {
  /** `count` is a whole number from 1, `amount` any number above 0, and `list` a flag that can be repeated. */
  kind: 'text' | 'url' | 'count' | 'amount' | 'port' | 'switch' | 'list';
  group: 'API' | 'Limits' | 'Selection' | 'Hosting';
  description: string;
  /** How help shows its value. */
  placeholder?: string;
  default?: string | number;
  choices?: string[];
  /** The smallest count that works, if that is not 1. */
  minimum?: number;
}

/** The run options of `serve`, `call` and every generated server. Each is a flag and a variable. */
export const RUN_OPTIONS: Record<keyof RunOptions, OptionSpec> = {
  baseUrl: { kind: 'url', group: 'API', description: "Replaces the spec's scheme, host and base path" },
  header: {
    kind: 'list',
    group: 'API',
    placeholder: "'Name: value'",
    description: 'A header for every API request',
  },
  caFile: {
    kind: 'text',
    group: 'API',
    placeholder: 'FILE',
    description: 'More certificate authorities to trust (PEM)',
  },

  timeout: {
    kind: 'amount',
    group: 'Limits',
    default: 30,
    description: 'Seconds for one API request with its body',
  },
  concurrency: { kind: 'count', group: 'Limits', default: 8, description: 'API requests in flight' },
  rateLimit: { kind: 'amount', group: 'Limits', description: 'API requests a second' },
  maxRows: {
    kind: 'count',
    group: 'Limits',
    default: 100_000,
    description: 'Rows that one tool call may scan',
  },
  maxRequests: {
    kind: 'count',
    group: 'Limits',
    default: 2000,
    description: 'API requests in one tool call',
  },
  maxSeconds: { kind: 'amount', group: 'Limits', default: 50, description: 'Seconds for one tool call' },
  maxResponseBytes: {
    kind: 'count',
    group: 'Limits',
    default: 100 * 2 ** 20,
    description: 'Bytes in one API reply',
  },
  maxResultChars: {
    kind: 'count',
    group: 'Limits',
    default: 24_000,
    // Less has no room for a cursor.
    minimum: 250,
    description: 'Characters in one tool result',
  },

  readOnly: { kind: 'switch', group: 'Selection', description: 'Keep only reads' },
  include: {
    kind: 'list',
    group: 'Selection',
    placeholder: 'PATTERN',
    description: 'Keep only a tool name or glob, tag:NAME, path:/glob/** or method:GET',
  },
  exclude: {
    kind: 'list',
    group: 'Selection',
    placeholder: 'PATTERN',
    description: 'Leave out what matches',
  },

  transport: {
    kind: 'text',
    group: 'Hosting',
    choices: ['stdio', 'http'],
    default: 'stdio',
    description: 'How clients connect',
  },
  host: {
    kind: 'text',
    group: 'Hosting',
    placeholder: 'ADDRESS',
    default: '127.0.0.1',
    description: 'The address to listen on',
  },
  port: {
    kind: 'port',
    group: 'Hosting',
    default: 3000,
    description: 'The port to listen on; 0 picks a free one',
  },
  publicUrl: { kind: 'url', group: 'Hosting', description: 'The URL of /mcp as clients reach it' },
  allowedHost: {
    kind: 'list',
    group: 'Hosting',
    placeholder: 'NAME',
    description: 'Another Host header to accept',
  },
  allowedOrigin: {
    kind: 'list',
    group: 'Hosting',
    placeholder: 'ORIGIN',
    description: 'A browser origin to accept',
  },
  oauthIssuer: { kind: 'url', group: 'Hosting', description: "The issuer of clients' OAuth tokens" },
  oauthJwksUrl: {
    kind: 'url',
    group: 'Hosting',
    description: "The issuer's keys, if its metadata doesn't name them",
  },
  oauthAudience: {
    kind: 'text',
    group: 'Hosting',
    description: "The tokens' audience, if it is not --public-url",
  },
  readScope: {
    kind: 'text',
    group: 'Hosting',
    default: 'mcp:read',
    description: 'The OAuth scope for reads',
  },
  writeScope: {
    kind: 'text',
    group: 'Hosting',
    default: 'mcp:write',
    description: 'The OAuth scope for writes and deletes',
  },
  credentialHeader: {
    kind: 'list',
    group: 'Hosting',
    placeholder: 'SCHEME=HEADER',
    description: "A client's header that holds its own API credential",
  },
  maxBodyBytes: {
    kind: 'count',
    group: 'Hosting',
    default: 16 * 2 ** 20,
    description: 'Bytes in one client request',
  },
  callerRateLimit: {
    kind: 'count',
    group: 'Hosting',
    description: 'Requests a minute from one caller (default 6000 when clients authenticate)',
  },
  log: {
    kind: 'text',
    group: 'Hosting',
    choices: ['calls', 'off'],
    description: 'Log each call on standard error (default calls over HTTP, off on stdio)',
  },
};

/** `baseUrl` is `base-url`. */
export function flagName(option: string): string {
  return option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function optionsByGroup(): [group: string, options: [string, OptionSpec][]][] {
  return [...Map.groupBy(Object.entries(RUN_OPTIONS), ([, spec]) => spec.group)];
}
