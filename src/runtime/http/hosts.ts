const RESERVED_FOR_EXAMPLES = /(^|\.)example(\.|$)|\.invalid$/;
const TO_BE_REPLACED =
  /(^|\.)((your|my)[-_]?(own|api|app|company|domain|host|instance|org|server|site|subdomain|tenant)(name)?|your[-_][^.]*|[^.]*placeholder|change[-_]?me|x{3,})(\.|$)/;
const STAND_INS = /^(api\.|www\.)?(host|hostname|server|domain|company|acme|foo|test|tbd|todo|url)(\.com)?$/;

/** Whether a spec's author meant this host to be replaced. Somebody else may own it. */
export function isPlaceholderHost(hostname: string): boolean {
  if (hostname.endsWith('jsonplaceholder.typicode.com')) return false;
  return [RESERVED_FOR_EXAMPLES, TO_BE_REPLACED, STAND_INS, /[{}]/].some((sign) => sign.test(hostname));
}

/** `hostname` is as `URL` normalises it. */
export function isLoopback(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Whether the address is this machine or its own link, where cloud metadata services listen. */
export function isLocalAddress(hostname: string): boolean {
  const local = /^(0\.0\.0\.0|169\.254(\.\d+){2}|\[::\]|\[::ffff:.*|\[fe[89ab].:.*|\[fd00:ec2:.*)$/;
  return isLoopback(hostname.replace(/\.$/, '')) || local.test(hostname);
}

/** Why no secret may go to a URL that the user didn't type, if there is a reason. */
export function whyUnsafeForSecrets(url: URL): string | undefined {
  if (isPlaceholderHost(url.hostname)) return 'is a placeholder';
  return url.protocol === 'http:' && !isLoopback(url.hostname) ? 'is plain http' : undefined;
}

export function parseHttpUrl(text: string, base?: string): URL | undefined {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url : undefined;
}

export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** An IPv6 address as sockets take it. Any other host is left as it is. */
export function withoutBrackets(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, '');
}
