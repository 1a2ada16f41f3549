import { parseHttpUrl, whyUnsafeForSecrets } from '../../runtime/http/hosts.ts';
import type { BaseUrl } from '../../runtime/plan/request.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

function faultOf(baseUrl: BaseUrl | undefined): string | undefined {
  if (!baseUrl) return 'The spec names no server.';
  // Only the host is shown, since the rest may hold a login.
  const url = parseHttpUrl(baseUrl.url);
  if (!url)
    return `The server URL ${baseUrl.placeholder ? 'holds a placeholder' : 'has no http or https host'}.`;
  if (baseUrl.placeholder) return `The server's host ${quoted(url.host)} is a placeholder.`;
  const reason = baseUrl.typed ? undefined : whyUnsafeForSecrets(url);
  return reason && `The server ${quoted(url.host)} ${reason}, so no credential can safely go to it.`;
}

export const unusableServer: Rule = {
  id: 'unusable-server',
  severity: 'warning',
  category: 'access',
  title: 'The server URL is unusable',
  why: 'No call works, or none can carry a credential, until someone finds the real address and passes `--base-url`.',
  fix: 'List the real, absolute https URL under `servers`.',
  when: 'The server URL is missing, relative, a placeholder such as `example.com`, or plain http off loopback.',
  examples: {
    failing: `
      servers: [{url: /v1}]`,
    passing: `
      servers: [{url: 'https://localhost:8443/v1'}]`,
  },
  checkOperation({ baseUrl }) {
    const message = baseUrl && faultOf(baseUrl);
    return message ? { message } : undefined;
  },
  checkSpec({ facts: { api, baseUrl }, operations }) {
    const message = faultOf(baseUrl);
    const isUnused = operations.length > 0 && operations.every((facts) => facts.baseUrl);
    if (!message || isUnused) return [];
    return [{ message, location: api.servers[0]?.location ?? { file: api.source, pointer: '/servers' } }];
  },
};
