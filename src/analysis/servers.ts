import type { Api, Server } from '../model/api.ts';
import { isLoopback, isPlaceholderHost, parseHttpUrl } from '../runtime/http/hosts.ts';
import type { BaseUrl } from '../runtime/plan/request.ts';

const BARE_HOST = /^([\w{}-]+(\.[\w{}-]+)*\.[a-z]{2,}|localhost|\d+(\.\d+){3})(:\d+)?(\/|$)/i;

/** The server that requests go to: the first real one, over https where the spec offers that too. */
export function chooseBaseUrl(servers: Server[], api: Api): BaseUrl | undefined {
  const specUrl = parseHttpUrl(api.source);
  if (servers.length === 0) return specUrl && { url: specUrl.origin, typed: true };

  const candidates = servers.map((server) => {
    const url = withVariables(server);
    // With no URL of its own to go by, an operation's relative server is on the API's host.
    const apiUrl = specUrl || servers === api.servers ? undefined : chooseBaseUrl(api.servers, api)?.url;
    return describe(server, withHost(url, specUrl ?? parseHttpUrl(apiUrl ?? '')), specUrl);
  });
  const real = candidates.filter((candidate) => !candidate.placeholder && parseHttpUrl(candidate.url));
  const [first] = real;
  if (!first) return candidates[0];
  if (first.typed) return first;
  const secure = first.url.replace(/^http:/, 'https:');
  const hostname = new URL(first.url).hostname;
  const isSecureTwin = ({ url }: BaseUrl) => url.startsWith('https:') && new URL(url).hostname === hostname;
  const twin = isLoopback(hostname) ? undefined : real.find(isSecureTwin);
  return real.find(({ url }) => url === secure) ?? twin ?? first;
}

function withVariables({ url, variables }: Server): string {
  return url.trim().replace(/\{([^{}]+)\}/g, (written, name: string) => {
    const variable = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const value = variable?.default ?? variable?.enum?.[0] ?? written;
    return value === 'http' && variable?.enum?.includes('https') ? 'https' : value;
  });
}

function withHost(url: string, base: URL | undefined): string {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(url)) return url;
  if (BARE_HOST.test(url)) return withHost(`//${url}`, base);
  if (!url.startsWith('//')) return parseHttpUrl(url, base?.href)?.href ?? url;
  const plain = parseHttpUrl(`http:${url}`);
  if (base && plain?.host === base.host) return base.protocol + url;
  return `${plain && isLoopback(plain.hostname) ? 'http:' : 'https:'}${url}`;
}

function describe(server: Server, written: string, specUrl: URL | undefined): BaseUrl {
  const parsed = parseHttpUrl(written);
  const isUnfilled = /[{}<>]/.test(written);
  if (isUnfilled) return { url: written.replace(/\/+$/, ''), placeholder: true };
  if (!parsed) return { url: written.replace(/\/+$/, '') };

  // A user name and password in a spec's URL would otherwise reach generated files.
  const url = parsed.origin + parsed.pathname.replace(/\/+$/, '');
  if (parsed.origin === specUrl?.origin) return { url, typed: true };
  const isStandIn = isPlaceholderHost(parsed.hostname) || hasStandInLabel(server, parsed.hostname);
  return isStandIn ? { url, placeholder: true } : { url };
}

/** A variable such as `{tenant}` whose default only repeats its name, or says that there is none. */
function hasStandInLabel({ variables }: Server, hostname: string): boolean {
  const labels = hostname.split('.');
  return Object.entries(variables).some(([name, variable]) => {
    const value = variable.default?.toLowerCase() ?? '';
    if (variable.enum?.length || !labels.includes(value)) return false;
    return value === name.toLowerCase() || /^(none|unknown|undefined|subdomain|tenant)$/.test(value);
  });
}
