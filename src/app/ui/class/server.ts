import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { nameOf } from '../../../teaching/class/student.js';
import { renderTemplate } from '../../../util/template.js';
import { listOf } from '../../../util/text.js';
import { describeFailure } from '../../actions/on-seats.js';
import type { Handouts } from '../../actions/seats.js';
import { listen, starterFor } from '../http.js';
import { loadAssets } from './assets.js';
import type { Classroom } from './classroom.js';
import { RateLimit } from './rate-limit.js';
import { type Call, Refusal, TOO_OFTEN } from './routes.js';
import { isFromSite, type Site } from './site.js';
import { STUDENT_ROUTES } from './student-routes.js';
import { seatOf, TEACHER_ROUTES } from './teacher-routes.js';

// xterm.js writes its own style elements.
const SOURCES = "script-src 'self'; style-src 'self' 'unsafe-inline'";
const TIMEOUTS = { handshakeTimeout: 20_000, headersTimeout: 20_000, requestTimeout: 20_000 };
const MAX_MESSAGE_BYTES = 64 * 1024;
const WRONG_CODE = 'This code is wrong, or it was revoked.';

/**
 * Serves the pages of the students and the teacher. A page sends its code in a header, and never in a cookie: a browser
 * would also send a cookie to the seats' ports on this server, where students are root.
 */
export async function serveClass(classroom: Classroom, site: Site, handouts: Handouts) {
  const assets = loadAssets();
  const wrongCodes = new RateLimit(1, 30);
  const webSockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const server = site.tls ? createTlsServer({ ...site.tls, ...TIMEOUTS }) : createServer(TIMEOUTS);
  const url = site.urlOn(await listen(server, site.listen, site.port, 'Choose another with --listen or --port.'));

  function locate(request: IncomingMessage): { path: string; query: URLSearchParams } {
    if (!isFromSite(request, url)) throw new Refusal(403, `Open ${url.href}`);
    const { 'content-length': length = '0', 'transfer-encoding': encoding } = request.headers;
    if (length !== '0' || encoding) throw new Refusal(413, 'No request has a body.');
    const [path = '', search] = (request.url ?? '').split('?');
    // A proxy may pass the path of --url on, or remove it.
    const isPassedOn = path.startsWith(url.pathname);
    return { path: isPassedOn ? path.slice(url.pathname.length - 1) : path, query: new URLSearchParams(search) };
  }

  /** The one gate to everything but the assets. `name` is the rest of the path after the visitor's home. */
  async function admit(request: IncomingMessage, code = ''): Promise<Call & { name: string }> {
    const { path, query } = locate(request);
    const limit = classroom.visitorWith(code)?.requests ?? wrongCodes;
    if (!limit.allows())
      throw new Refusal(429, limit === wrongCodes ? `${WRONG_CODE} Many codes were tried.` : TOO_OFTEN);
    // The command line may have revoked a code, or changed the seat, a moment ago.
    await classroom.refresh();
    await classroom.visitorWith(code)?.seat?.refresh();
    const visitor = classroom.visitorWith(code);
    if (!visitor) throw new Refusal(401, WRONG_CODE);
    if (path !== '/page' && !path.startsWith(visitor.home)) throw new Refusal(403, 'Your link does not open that.');
    return { classroom, visitor, query, url, handouts, name: path.replace(visitor.home, '') };
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const start = starterFor(response, SOURCES);
    const asset = request.method === 'GET' && assets.get(locate(request).path);
    if (asset) {
      const isGzipped = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
      if (isGzipped) response.setHeader('content-encoding', 'gzip');
      return start(200, asset.type).end(isGzipped ? asset.gzipped : asset.plain);
    }
    const call = { ...(await admit(request, request.headers.authorization?.replace(/^Bearer /, ''))), start };
    if (request.socket.destroyed) return undefined;
    const { visitor } = call;
    const key = `${request.method} ${call.name}`;
    if (key === 'GET /page') return start(200, 'application/json').end(JSON.stringify(pageOf(call)));
    if (key === 'GET events') visitor.hold(request.socket);
    if (!(key in (visitor.seat ? STUDENT_ROUTES : TEACHER_ROUTES))) throw new Refusal(404, 'Not found.');
    return visitor.seat ? STUDENT_ROUTES[key]?.({ ...call, seat: visitor.seat }) : TEACHER_ROUTES[key]?.(call);
  }

  /** A WebSocket can have no header of the page's own, so the code is the second of its protocols. */
  async function attach(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const call = await admit(request, request.headers['sec-websocket-protocol']?.split(',')[1]);
    const { visitor, query, name } = call;
    const terminal = name === 'terminal' && (visitor.seat ?? seatOf(call)).terminalOn(query.get('node') ?? '');
    if (!terminal) throw new Refusal(404, 'There is no such terminal.');
    webSockets.handleUpgrade(request, socket, head, (webSocket) => {
      // The socket closes after an error, and the page connects again.
      webSocket.on('error', () => {});
      visitor.hold(socket);
      terminal.attach(webSocket, visitor.seat ? 'student' : 'watcher', Number(query.get('position')));
    });
  }

  function refusalOf(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    classroom.context.progress.say(describeFailure(error));
    return new Refusal(500, 'That did not work. The terminal of `lab class serve` shows why.');
  }

  server.on('request', (request, response) =>
    answer(request, response).catch((error: unknown) => {
      const { status, message } = refusalOf(error);
      if (response.headersSent) return response.destroy();
      // So each guess of a code costs a new connection, and no body is read.
      return starterFor(response.setHeader('connection', 'close'), SOURCES)(status).end(message);
    }),
  );
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => {});
    attach(request, socket, head).catch((error: unknown) => {
      const { status } = refusalOf(error);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
    });
  });
  server.on('close', () => classroom.close());
  await classroom.open();
  return { server, url };
}

function pageOf({ classroom: { course }, visitor: { seat, home } }: Call): object {
  const kind = seat ? 'student' : 'teacher';
  const who = seat ? `${listOf(seat.seat.students.map(nameOf))} · ${seat.seat.lab}` : 'Teacher';
  const html = renderTemplate(`pages/${kind}.html`, { title: course.title, who });
  return { kind, home: home.slice(1), title: `${who} · ${course.title}`, html };
}
