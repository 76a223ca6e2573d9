import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { unlessMissing } from '../../util/files.js';
import { parseJson } from '../../util/json.js';
import { parseKubeconfig } from '../lab/kubeconfig.js';
import type { Lab } from '../lab/lab.js';
import { itemsOf } from './objects.js';

const REQUEST_SECONDS = 3;

/** A small Kubernetes client. Starting kubectl for each request would take longer than the request. */
export class Api {
  private readonly applied = new Map<string, unknown>();

  private constructor(
    private readonly url: string,
    private readonly agent: Agent,
    private readonly lab: Pick<Lab, 'scaled'>,
  ) {}

  /** Undefined if the lab has no kubeconfig yet. */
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
    // On a slow host the TLS handshake takes most of the time, so connections are reused.
    const agent = new Agent({ ca, cert, key, servername: 'kubernetes', keepAlive: true, maxSockets: 4 });
    return new Api(lab.apiUrl, agent, lab);
  }

  get hasApplied(): boolean {
    return this.applied.size > 0;
  }

  async list<T>(path: string): Promise<T[]> {
    return itemsOf(await this.call('GET', path), path);
  }

  /** Creates or updates an object. A retry skips the objects that were already applied. */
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
    const seconds = this.lab.scaled(REQUEST_SECONDS);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      // The timeout starts when the request gets a connection, not while it is queued.
      const call = request(
        `${this.url}${path}`,
        { method, headers, agent: this.agent, timeout: seconds * 1000 },
        resolve,
      );
      call.on('timeout', () => call.destroy(new Error(`timed out after ${seconds} s`)));
      call.on('error', reject).end(JSON.stringify(body));
    });
    const { statusCode = 0 } = response;
    const answer = parseJson(await text(response));
    if (statusCode < 300) return answer;
    throw new Error((answer as { message?: string } | undefined)?.message ?? `status ${statusCode}`);
  }
}
