import { unescape as decodeLeniently } from 'node:querystring';
import type { SecurityPlan, SecuritySchemePlan } from '../../plan/security.ts';
import { isSupplement } from '../../plan/security.ts';
import { lazy, memoize } from '../../values.ts';
import { credentialVariable, type OAuthSetting } from '../credential-variables.ts';
import { splitHeaderLine } from '../header-lines.ts';
import { parseHttpUrl } from '../hosts.ts';
import type { Network } from '../upstream.ts';
import { type Credential, carrierOf, Keyring, presented, type TokenSource } from './keyring.ts';
import { Secrets } from './secrets.ts';

const MAX_VARIABLES_NAMED = 6;

/** Where credentials come from: the server's environment, or a caller who brings their own. */
export class Credentials {
  readonly #network: Network;
  readonly #own: Keyring;

  constructor(network: Network) {
    this.#network = network;
    const secrets = new Secrets();
    const headers = typedHeaders(network.options);
    const query = [...(parseHttpUrl(network.options.baseUrl ?? '')?.searchParams ?? [])];
    for (const [name, value] of [...headers, ...query]) secrets.add(name, value);
    const credentials = Object.entries(network.server.securitySchemes).flatMap(([name, scheme]) => {
      const value = this.#read(name);
      const fixed = value ? held(name, scheme, value, secrets) : [];
      const source = scheme.type === 'oauth2' && this.#tokenSource(name, scheme, secrets);
      return source ? { name, scheme, value: source } : fixed;
    });

    this.#own = new Keyring(credentials, { headers, query }, secrets);
  }

  keyring(callerCredentials: Record<string, string> | undefined): Keyring {
    return callerCredentials ? this.#callerKeyring(callerCredentials) : this.#own;
  }

  /** What to do about a 401, or about a 403 to a request that had no credential. */
  advice(security: SecurityPlan, sent: Credential[], keyring: Keyring): string {
    const { server } = this.#network;
    if (keyring !== this.#own)
      return 'The API did not accept the credential that your client gave this server.';
    const stated = security.filter((names) => names.length > 0);
    const alternatives =
      stated.length > 0 ? stated : Object.keys(server.securitySchemes).map((name) => [name]);
    const isLogin = (name: string) => !isSupplement(server.securitySchemes[name]);
    const used = sent.map(({ name }) => name).filter(isLogin);
    const variables = (names: string[]) => [...new Set(names.map((name) => this.#variablesFor(name)))];

    if (used.length > 0) {
      const fitting = alternatives.filter((names) => used.every((name) => names.includes(name)));
      const [closest = []] = fitting.sort((a, b) => a.length - b.length);
      const missing = variables(closest.filter((name) => !used.includes(name)));
      const more = missing.length > 0 ? ` The API may also need ${missing.join(' and ')}.` : '';
      return `The credential was not accepted. Check ${variables(used).join(' and ')} in the server's environment.${more}`;
    }
    const options = alternatives
      .map((names) => variables(names.filter(isLogin)).join(' and '))
      .filter(Boolean);
    const named = [...new Set(options)].slice(0, MAX_VARIABLES_NAMED);
    if (named.length > 0) return `Set ${named.join(', or ')} in the server's environment.`;
    if (keyring.typed.headers.length > 0) return 'Check the values of --header.';
    return "The spec names no credential. Start the server with --header 'Authorization: …', or define a scheme under auth in the config.";
  }

  readonly #callerKeyring = memoize((given: Record<string, string>): Keyring => {
    const schemes = Object.entries(this.#network.server.securitySchemes);
    const secrets = new Secrets(this.#own.secrets);
    const credentials = schemes.flatMap(([name, scheme]) => {
      // Schemes that share a variable share a caller's credential too.
      const [, value] = Object.entries(given).find(([own]) => own === name || `${own}_` === name) ?? [];
      return value?.trim() ? held(name, scheme, value.trim(), secrets) : [];
    });
    // A login in `--header` is the server's own, and would stand in for a caller who has none.
    const logins = ['authorization', 'cookie', ...schemes.map(([, scheme]) => carrierOf(scheme).name)];
    const isNoLogin = ([name]: [string, string]) => !logins.includes(name);
    const { headers, query } = this.#own.typed;
    return new Keyring(
      credentials,
      { headers: headers.filter(isNoLogin), query: query.filter(isNoLogin) },
      secrets,
    );
  });

  #variablesFor(schemeName: string): string {
    const { server } = this.#network;
    const name = credentialVariable(server.name, schemeName);
    const { type } = server.securitySchemes[schemeName] ?? {};
    if (type === 'oauth2') return `${name} (or ${name}_CLIENT_ID and ${name}_CLIENT_SECRET)`;
    return type === 'basic' ? `${name} (as user:password)` : name;
  }

  /** People split `OAuth2` or `APIKey` into words in more ways than one, so underscores are not insisted on. */
  #read(schemeName: string, setting?: OAuthSetting): string | undefined {
    const { server, env } = this.#network;
    const variableOf = (scheme: string) =>
      credentialVariable(server.name, scheme) + (setting ? `_${setting}` : '');
    const exact = variableOf(schemeName);
    const prefix = credentialVariable(server.name, '');
    const isRespelling = (name: string) =>
      name.startsWith(prefix) &&
      name.replaceAll('_', '') === exact.replaceAll('_', '') &&
      !Object.keys(server.securitySchemes).some((other) => variableOf(other) === name);
    return (env[exact] || env[Object.keys(env).find(isRespelling) ?? exact])?.trim() || undefined;
  }

  #tokenSource(
    name: string,
    scheme: SecuritySchemePlan & { type: 'oauth2' },
    secrets: Secrets,
  ): TokenSource | undefined {
    const read = (setting: OAuthSetting) => this.#read(name, setting);
    const client = {
      variable: credentialVariable(this.#network.server.name, name),
      id: read('CLIENT_ID'),
      secret: read('CLIENT_SECRET'),
      refreshToken: read('REFRESH_TOKEN'),
      accessToken: this.#read(name),
      tokenUrl: read('TOKEN_URL'),
      scope: read('SCOPES'),
    };
    secrets.add('client_secret', client.secret ?? '');
    secrets.add('refresh_token', client.refreshToken ?? '');
    if (!client.refreshToken && !(client.id && client.secret)) return undefined;
    const tokens = lazy(async () => {
      const { OAuthTokens } = await import('./oauth.ts');
      return new OAuthTokens({ client, scheme, secrets, network: this.#network });
    });
    return {
      current: async () => (await tokens()).current(),
      discard: async (token) => (await tokens()).discard(token),
    };
  }
}

function held(name: string, scheme: SecuritySchemePlan, value: string, secrets: Secrets): Credential {
  // The user to act as is a name that the API's data is full of.
  secrets.add(carrierOf(scheme).name, presented(scheme, value), isSupplement(scheme) ? undefined : true);
  if (scheme.type !== 'basic' && scheme.prefix) secrets.add(carrierOf(scheme).name, value, true);
  return { name, scheme, value };
}

/** The headers that the user typed: those of `--header`, and the login in a base URL. */
function typedHeaders({ header, baseUrl }: Network['options']): [string, string][] {
  const headers = new Map<string, string>();
  const url = parseHttpUrl(baseUrl ?? '');
  if (url?.username) {
    const login = decodeLeniently(`${url.username}:${url.password}`);
    headers.set('authorization', presented({ type: 'basic' }, login));
  }
  for (const [name, value] of header.map(splitHeaderLine).filter((line) => line !== undefined)) {
    const earlier = name === 'authorization' ? undefined : headers.get(name);
    headers.set(name, earlier ? [earlier, value].join(name === 'cookie' ? '; ' : ', ') : value);
  }
  return [...headers];
}
