import { badInput } from '../../util/errors.js';
import { setVariable } from '../../util/host-shell.js';
import { isLoopbackUrl } from './mirrors.js';
import { readSystemProxy, type SystemProxy } from './system-proxy.js';

interface ProxyChoice {
  url: URL;
  /** Where the user can change it. */
  setIn: string;
}

let systemProxy: Promise<SystemProxy> | undefined;

/** The proxy that a request goes through, if any. */
export async function proxyFor(url: string): Promise<ProxyChoice | undefined> {
  if (isLoopbackUrl(url)) return undefined;
  systemProxy ??= readSystemProxy();
  return chooseProxy(new URL(url), process.env, await systemProxy);
}

/** The environment overrides the system's settings, and NO_PROXY overrides both. */
export function chooseProxy(target: URL, env: NodeJS.ProcessEnv, system: SystemProxy): ProxyChoice | undefined {
  if (isListed(target, (env.no_proxy ?? env.NO_PROXY ?? '').split(/[,\s]+/))) return undefined;
  const isHttps = target.protocol === 'https:';
  const names = [...(isHttps ? ['https_proxy', 'HTTPS_PROXY'] : []), 'http_proxy', 'HTTP_PROXY'];
  const name = names.find((one) => env[one]);
  if (name) return parseProxy(env[name] ?? '', name.toUpperCase());
  const address = isHttps ? system.https : system.http;
  if (!address || isListed(target, system.bypass ?? [])) return undefined;
  return parseProxy(address, "the system's proxy settings");
}

/** What a user needs to know about the proxy when a connection has failed. */
export async function proxyAdvice(url: string): Promise<string[]> {
  const proxy = await proxyFor(url);
  if (proxy)
    return [`lab used the proxy ${proxy.url.host}, from ${proxy.setIn}. To connect without it, set NO_PROXY=*.`];
  const script = isLoopbackUrl(url) ? undefined : (await systemProxy)?.script;
  if (!script) return [];
  return [
    `Your browser gets its proxy from the script ${script.replace(/\/\/[^/]*@/, '//')}, which lab does not run.`,
    `Open that script, find PROXY HOST:PORT in it, and run ${setVariable('HTTPS_PROXY', 'http://HOST:PORT')}.`,
  ];
}

function parseProxy(setting: string, setIn: string): ProxyChoice {
  // Windows' `set X="a"` keeps the quotes.
  const bare = setting.trim().replace(/^"(.*)"$/, '$1');
  const address = bare.includes('://') ? bare : `http://${bare}`;
  const hasStrayPercent = /%(?![\da-f]{2})/i.test(address);
  if (/^https?:/i.test(address) && URL.canParse(address) && !hasStrayPercent) return { url: new URL(address), setIn };
  // The value is not shown, since it may hold a password.
  throw badInput(
    `The proxy in ${setIn} is not a valid HTTP proxy address.`,
    'Write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT. Write special characters as %XX.',
  );
}

/** An entry is a host, with or without a port. `*` matches any text, and a leading dot matches any subdomain. */
function isListed({ hostname, port, protocol }: URL, entries: string[]): boolean {
  const names = [hostname, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return entries.some((entry) => {
    const glob = entry.trim().replace(/^\./, '*.');
    const pattern = new RegExp(`^${glob.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`, 'i');
    return names.some((name) => pattern.test(name));
  });
}
