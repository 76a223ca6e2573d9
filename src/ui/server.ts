import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { renderTemplate } from '../render/template.js';
import { asLabError, hostLacks, messageOf } from '../support/errors.js';
import { redact } from '../support/redact.js';

/** What the page can ask for. Each answers with the parts of the page that change, as HTML by their ids. */
export type Actions = Record<string, (query: URLSearchParams) => Promise<Record<string, string>>>;

interface Answer {
  status: number;
  type: string;
  body: string;
}

/** Serves the page on loopback. Any program or web site on this computer can dial that, so every request needs the token. */
export async function servePage(title: string, actions: Actions, port = 0): Promise<{ server: Server; url: string }> {
  const [token, nonce] = [randomBytes(16).toString('hex'), randomBytes(16).toString('hex')];
  const headers = {
    'content-security-policy': `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; connect-src 'self'; img-src data:; frame-ancestors 'none'`,
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
  };

  async function answer({ method, url = '', headers: { host = '' } }: IncomingMessage): Promise<Answer> {
    const [route = '', search] = url.split('?');
    const query = new URLSearchParams(search);
    // Another name in the Host header is a web site that has pointed its own name at loopback.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) || !isSame(query.get('token') ?? '', token)) {
      return { status: 403, type: 'text/plain', body: 'Open the whole address that `lab ui` printed.\n' };
    }
    if (method === 'GET' && route === '/')
      return { status: 200, type: 'text/html', body: renderTemplate('pages/ui.html', { title, nonce }) };
    const action = method === 'POST' && Object.hasOwn(actions, route.slice(1)) ? actions[route.slice(1)] : undefined;
    if (!action) return { status: 404, type: 'text/plain', body: 'There is nothing here.\n' };
    return { status: 200, type: 'application/json', body: JSON.stringify(await action(query)) };
  }

  const server = createServer(async (request, response) => {
    const { status, type, body } = await answer(request).catch((error: unknown): Answer => {
      const { message, advice } = asLabError(error);
      return { status: 500, type: 'text/plain', body: redact([message, ...advice].join(' ')) };
    });
    response.writeHead(status, { ...headers, 'content-type': `${type}; charset=utf-8` }).end(body);
  }).listen(port, '127.0.0.1');
  await once(server, 'listening').catch((error: unknown) => {
    throw hostLacks(
      `Cannot listen on 127.0.0.1:${port}: ${messageOf(error)}.`,
      'Leave --port out to have a free one picked.',
    );
  });
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}` };
}

function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
