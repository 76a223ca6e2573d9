import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { parseJson, unlessMissing } from '../../util/files.js';
import { parseKubeconfig } from '../lab/kubeconfig.js';
import type { Lab } from '../lab/lab.js';
import { itemsOf } from './objects.js';

const USUAL_SECONDS = 3;

/** The few calls that checks make, over a few connections. Starting kubectl for each would cost more than they do. */
export class Api {
  private readonly applied = new Map<string, unknown>();

  private constructor(
    private readonly url: string,
    private readonly agent: Agent,
    private readonly lab: Pick<Lab, 'timeoutScale'>,
  ) {}

  /** Nothing where the lab has no kubeconfig yet. */
  static async open(lab: Lab): Promise<Api | undefined> {
    const kubeconfig = parseKubeconfig((await unlessMissing(readFile(lab.kubeconfig, 'utf8'))) ?? '');
    if (!kubeconfig) return undefined;
    const [{ cluster }] = kubeconfig.clusters;
    const [{ user }] = kubeconfig.users;
    const [ca, cert, key] = [
      cluster['certificate-authority-data'],
      user['client-certificate-data'],
      user['client-key-data'],
    ].map((data) => Buffer.from(data, 'base64'));
    // On a slow host the handshake is the dearest part, so connections are kept.
    const agent = new Agent({ ca, cert, key, servername: 'kubernetes', keepAlive: true, maxSockets: 4 });
    return new Api(lab.apiUrl, agent, lab);
  }

  get hasApplied(): boolean {
    return this.applied.size > 0;
  }

  async list<T>(path: string): Promise<T[]> {
    return itemsOf(await this.call('GET', path), path);
  }

  /** Creates the object at this path, or makes it what it should be. Once, so that a retry asks only for the rest. */
  async applyOnce(path: string, object: unknown): Promise<void> {
    if (isDeepStrictEqual(this.applied.get(path), object)) return;
    await this.call('PATCH', `${path}?fieldManager=lab&force=true`, object);
    this.applied.set(path, object);
  }

  async delete(path: string): Promise<void> {
    await this.call('DELETE', path);
  }

  async close(): Promise<void> {
    this.agent.destroy();
  }

  private async call(method: string, path: string, body?: unknown): Promise<unknown> {
    const headers = body === undefined ? {} : { 'content-type': 'application/apply-patch+yaml' };
    const seconds = USUAL_SECONDS * this.lab.timeoutScale;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      // The time counts from when the call has a connection, and not while it waits its turn for one.
      const call = request(
        `${this.url}${path}`,
        { method, headers, agent: this.agent, timeout: seconds * 1000 },
        resolve,
      );
      call.on('timeout', () => call.destroy(new Error(`no answer within ${seconds} s`)));
      call.on('error', reject).end(JSON.stringify(body));
    });
    const { statusCode = 0 } = response;
    const answer = parseJson(await text(response));
    if (statusCode < 300) return answer;
    throw new Error((answer as { message?: string } | undefined)?.message ?? `status ${statusCode}`);
  }
}
