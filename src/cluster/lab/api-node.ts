import { get } from 'node:https';
import { setTimeout as delay } from 'node:timers/promises';
import type { PortForward } from '../../machines/providers/provider.js';
import type { Lab } from './lab.js';

const TIMEOUT_MS = 2000;
// A healthy control plane responds before the next one is tried, so the choice does not change between commands.
const HEAD_START_MS = 250;

/** The node behind the first of these forwards whose API server is ready, if any is. */
export async function firstReadyApiNode(forwards: PortForward[], lab: Lab): Promise<string | undefined> {
  const done = new AbortController();
  const { signal } = done;
  const ask = async ({ node, host: port }: PortForward, index: number): Promise<string> => {
    await delay(lab.scaled(index * HEAD_START_MS), undefined, { signal });
    // Nothing is sent and only the status is read, so only the real client needs to verify the certificate.
    const options = { host: '127.0.0.1', port, path: '/readyz', rejectUnauthorized: false, agent: false, signal };
    return new Promise((resolve, reject) => {
      const request = get(options, (response) => (response.resume().statusCode === 200 ? resolve(node) : reject()));
      request.on('error', reject).setTimeout(lab.scaled(TIMEOUT_MS), () => request.destroy());
    });
  };
  return Promise.any(forwards.map(ask))
    .catch(() => undefined)
    .finally(() => done.abort());
}
