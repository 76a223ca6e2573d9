import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { renderTemplate } from '../../util/template.js';
import { isSecret, listen, type Start, starterFor, streamPage } from './http.js';
import type { Monitor } from './monitor.js';
import { renderParts } from './render.js';
import { type LabActions, Session } from './session.js';

export interface PageOptions {
  title: string;
  monitor: Monitor;
  actions: LabActions;
  port?: number;
}

// A hidden page closes its stream and keeps its session, so the server does not know when a page is closed.
const MAX_SESSIONS = 100;

/** Serves the page on loopback. Any program or web site on this computer can connect to that, so every request needs the token. */
export async function servePage(options: PageOptions): Promise<{ server: Server; url: string }> {
  const { title, monitor, actions, port = 0 } = options;
  const [token, nonce] = [randomBytes(16).toString('hex'), randomBytes(16).toString('hex')];
  const sessions = new Map<string, Session>();

  /** The map is in order of last use. */
  function sessionOf(query: URLSearchParams): Session {
    const id = query.get('session') ?? '';
    const session = sessions.get(id) ?? new Session(monitor, actions);
    sessions.delete(id);
    sessions.set(id, session);
    for (const unused of [...sessions.keys()].slice(0, -MAX_SESSIONS)) sessions.delete(unused);
    return session;
  }

  function answer({ method, url = '', headers: { host = '' } }: IncomingMessage, response: ServerResponse): unknown {
    const start = starterFor(response, `script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'`);
    const [route, search] = url.split('?');
    const query = new URLSearchParams(search);
    // Another name in the Host header is a web site that has pointed its own name at loopback.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) || !isSecret(query.get('token') ?? '', token))
      return start(403).end('Open the complete address that `lab ui` printed.\n');
    if (method === 'GET' && route === '/')
      return start(200, 'text/html').end(renderTemplate('pages/ui.html', { title, nonce }));
    if (method === 'GET' && route === '/events')
      return stream(start, monitor, sessionOf(query), Number(query.get('width')) || 1280);
    const action = method === 'POST' && (['trace', 'diagnose', 'hint'] as const).find((name) => route === `/${name}`);
    if (!action) return start(404).end('Not found.\n');
    const click = Number(query.get('click'));
    if (!Number.isSafeInteger(click) || click < 1) return start(400).end('`click` must be a positive integer.\n');
    // The result goes to the page through its stream.
    void sessionOf(query)[action](click, { from: query.get('from') ?? '', to: query.get('to') ?? '' });
    return start(202).end();
  }

  const server = createServer(answer);
  const chosen = await listen(server, '127.0.0.1', port, 'Run the command without --port to use a free port.');
  return { server, url: `http://127.0.0.1:${chosen}/?token=${token}` };
}

function stream(start: Start, monitor: Monitor, session: Session, width: number): void {
  const { send, response } = streamPage(
    start,
    () => session.view(),
    (view) => ({
      now: renderParts(view, { width }),
      ifSilent: renderParts(session.view({ ...monitor.status, isLive: false }), { width, isSilent: true }),
    }),
  );
  response.on('close', session.subscribe(send));
}
