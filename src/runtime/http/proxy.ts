import { once } from 'node:events';
import type { Agent } from 'node:http';
import type { AgentOptions } from 'node:https';
import { BlockList, isIPv4 } from 'node:net';
import { checkServerIdentity, TLSSocket } from 'node:tls';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { RequestError } from '../errors.ts';
import type { Environment } from '../options/run-options.ts';
import { isLoopback, parseHttpUrl, withoutBrackets } from './hosts.ts';

/** A request that gives up can't reach a socket that it has not been given, so a stalled one ends itself. */
const MAX_HANDSHAKE_MS = 120_000;

/** An agent for the proxy that the environment names for a URL, if it names one. Node's own ignores `--ca-file`. */
export function proxyAgent(url: URL, env: Environment, options: AgentOptions): Agent | undefined {
  const read = (name: string) => env[name] || env[name.toUpperCase()];
  const address = read(`${url.protocol.slice(0, -1)}_proxy`) || read('all_proxy');
  if (!address || isExempt(url, read('no_proxy') ?? '')) return undefined;

  const proxy = parseHttpUrl(address.includes('://') ? address : `http://${address}`);
  // A proxy on another machine can't reach this one's loopback, and would see the secrets meant for it.
  if (isLoopback(url.hostname) && !(proxy && isLoopback(proxy.hostname))) return undefined;
  if (!proxy) {
    const message = `The proxy variable for ${url.origin} is not an http or https URL. Change it, or list the host in NO_PROXY.`;
    throw new RequestError(message, 'not_attempted');
  }
  return url.protocol === 'https:' ? tunnel(proxy, options) : forwarder(proxy, options);
}

/** Node drops a new socket that has bytes waiting, and a quick reply to the handshake would be such bytes. */
async function afterHandshake<Connected>(connecting: Promise<Connected>): Promise<Connected> {
  const socket = await connecting;
  if (!(socket instanceof TLSSocket)) return socket;
  const giveUp = () => socket.destroy(new Error('the TLS handshake timed out'));
  const timer = setTimeout(giveUp, MAX_HANDSHAKE_MS).unref();
  await once(socket.unref(), 'secureConnect').finally(() => clearTimeout(timer));
  return socket.ref();
}

function forwarder(proxy: URL, options: AgentOptions): Agent {
  const agent = new HttpProxyAgent(proxy, options);
  const connect = agent.connect.bind(agent);
  agent.connect = (request, target) => afterHandshake(connect(request, target));
  return agent;
}

function tunnel(proxy: URL, options: AgentOptions): Agent {
  const agent = new HttpsProxyAgent(proxy, options);
  // Left alone, it keeps our authorities for the proxy, and checks an IP address's certificate against "localhost".
  const connect = agent.connect.bind(agent);
  agent.connect = (request, target) => {
    const tls: AgentOptions = {
      secureContext: options.secureContext,
      checkServerIdentity: (_, certificate) => checkServerIdentity(target.host ?? '', certificate),
    };
    return afterHandshake(connect(request, Object.assign({}, tls, target)));
  };
  return agent;
}

/** As curl reads NO_PROXY: `*`, IPv4 ranges, or hosts that cover their subdomains and may name a port. */
function isExempt({ hostname, port, protocol }: URL, noProxy: string): boolean {
  const ownPort = port || (protocol === 'https:' ? '443' : '80');
  const entries = noProxy.toLowerCase().split(/[\s,]+/);
  return entries.some((entry) => {
    if (entry.includes('/')) return isInRange(hostname, entry);
    const domain = entry.replace(/^\*?\./, '');
    const spellings = [hostname, `${hostname}:${ownPort}`, withoutBrackets(hostname)];
    return entry === '*' || (domain !== '' && spellings.some((own) => `.${own}`.endsWith(`.${domain}`)));
  });
}

function isInRange(hostname: string, range: string): boolean {
  const [, network = '', bits] = /^(.+)\/([12]?\d|3[0-2])$/.exec(range) ?? [];
  if (!isIPv4(network) || !isIPv4(hostname)) return false;
  const addresses = new BlockList();
  addresses.addSubnet(network, Number(bits));
  return addresses.check(hostname);
}
