import { get } from 'node:https';
import { setTimeout as delay } from 'node:timers/promises';
import type { PortForward } from '../../machines/providers/provider.js';

const ANSWER_MS = 2000;
// Long enough for a control plane that serves to answer before the next is asked, so that the choice is steady.
const HEAD_START_MS = 250;

/** The node behind the first of these forwards whose API server is ready, if any is. */
export async function firstServing(forwards: PortForward[], timeoutScale: number): Promise<string | undefined> {
  const done = new AbortController();
  const { signal } = done;
  const ask = async ({ node, host: port }: PortForward, index: number): Promise<string> => {
    await delay(index * HEAD_START_MS * timeoutScale, undefined, { signal });
    // Nothing is sent and only the status is read, so the certificate is left for the real client to judge.
    const options = { host: '127.0.0.1', port, path: '/readyz', rejectUnauthorized: false, agent: false, signal };
    return new Promise((resolve, reject) => {
      const request = get(options, (response) => (response.resume().statusCode === 200 ? resolve(node) : reject()));
      request.on('error', reject).setTimeout(ANSWER_MS * timeoutScale, () => request.destroy());
    });
  };
  return Promise.any(forwards.map(ask))
    .catch(() => undefined)
    .finally(() => done.abort());
}
