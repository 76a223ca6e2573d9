import type { Dispatcher } from 'undici';
import { trustedCertificates } from './certificates.js';
import { proxyFor } from './proxy.js';

const CONNECT_TIMEOUT_MS = 10_000;
// Node gives each address of a host only 250 ms, which a busy Wi-Fi often exceeds.
const ADDRESS_TIMEOUT_MS = 2500;

const dispatchers = new Map<string | undefined, Promise<Dispatcher>>();

/** One pool for each route, so that connections are reused. */
export async function dispatcherFor(url: string): Promise<Dispatcher> {
  const proxy = (await proxyFor(url))?.url.href;
  const dispatcher = dispatchers.get(proxy) ?? newDispatcher(proxy);
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}

async function newDispatcher(proxy: string | undefined): Promise<Dispatcher> {
  // Loaded here, since most commands download nothing.
  const { Agent, Pool, ProxyAgent } = (await import('undici')).default;
  const connect = {
    timeout: CONNECT_TIMEOUT_MS,
    autoSelectFamilyAttemptTimeout: ADDRESS_TIMEOUT_MS,
    secureContext: trustedCertificates(),
  };
  if (!proxy) return new Agent({ connect });
  return new ProxyAgent({
    uri: proxy,
    proxyTls: connect,
    requestTls: connect,
    clientFactory(origin, options) {
      const pool = new Pool(origin, { ...options, headersTimeout: CONNECT_TIMEOUT_MS });
      const openTunnel = pool.connect.bind(pool);
      // If a proxy closes the connection on CONNECT, undici connects again at once, forever. Another error code ends that loop.
      const connectOnce = (request: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> =>
        openTunnel(request).catch((error: NodeJS.ErrnoException) => {
          throw error.code === 'UND_ERR_SOCKET' ? new Error('the proxy closed the connection') : error;
        });
      return Object.assign(pool, { connect: connectOnce });
    },
  });
}
