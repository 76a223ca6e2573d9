// Speaks to `lab class serve` as its pages do.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { WebSocket } from 'ws';
import { STUDENT_ROUTES } from '../../dist/app/ui/class/student-routes.js';
import { TEACHER_ROUTES } from '../../dist/app/ui/class/teacher-routes.js';
import { parseJson } from '../../dist/util/json.js';
import { waitUntil } from '../../dist/util/wait.js';

export async function until(condition, describe = () => condition) {
  if (!(await waitUntil(condition, { seconds: 60, everyMs: 10 }))) throw new Error(`Timed out: ${describe()}`);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}

/** Starts the real server. Returns what it has printed, its process id, and a way to kill it. */
export async function serveClass(lab, port) {
  const running = lab(['class', 'serve', '--port', port ?? (await freePort()), '--json']);
  let printed = '';
  for await (const chunk of running.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    if (parseJson(printed)) break;
  }
  if (!parseJson(printed)?.ok) throw new Error((await running).all);
  const kill = async () => {
    running.kill('SIGKILL');
    await running;
  };
  return { ...JSON.parse(printed), pid: running.pid, kill };
}

/** `home` is `teacher`, or such as `seats/seat-01`. */
export function classClient(url, code, home) {
  const request = (method, path, options) =>
    fetch(new URL(`${home}/${path}`, url), { method, headers: { authorization: `Bearer ${code}` }, ...options });
  return {
    request,
    post: async (path) => (await request('POST', path)).status,

    /** `parts` are the latest parts of the page, and `received` is all that the stream has sent. */
    async page(query = '') {
      const response = await request('GET', `events${query}`);
      const page = { parts: {}, received: '' };
      const read = async () => {
        for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
          page.received += text;
          const events = page.received.split('\n\n').slice(0, -1);
          page.parts = Object.assign({}, ...events.map((event) => JSON.parse(event.slice('data: '.length)).now));
        }
      };
      page.ended = read().catch(() => {});
      page.shows = (id, pattern) =>
        until(
          () => pattern.test(page.parts[id] ?? ''),
          () => `${pattern} is not in ${page.parts[id]}`,
        );
      return page;
    },

    /** Rejects with the status if it is refused. */
    async terminal(query, options) {
      const socket = new WebSocket(new URL(`${home}/terminal?${query}`, url), ['lab', code], options);
      const ended = new Promise((resolve) => socket.on('close', resolve));
      const terminal = { socket, ended, output: '', position: -1, type: (keys) => socket.send(Buffer.from(keys)) };
      socket.on('message', (data, isBinary) => {
        if (!isBinary) return Object.assign(terminal, JSON.parse(data));
        terminal.output += data;
        terminal.position += data.length;
      });
      await once(socket, 'open');
      terminal.shows = (text) =>
        until(
          () => terminal.output.includes(text),
          () => `${text} is not in ${terminal.output.slice(-200)}`,
        );
      return terminal;
    },
  };
}

/** The status that a code gets on each route of a seat and of the teacher, with valid arguments for that seat. */
export async function statusOnEveryRoute(url, code, seat) {
  const query = `seat=${seat}&node=cp1&from=cp1&to=cp1&exercise=two-nics&pace=own`;
  const statuses = {};
  for (const [home, routes] of Object.entries({ [`seats/${seat}`]: STUDENT_ROUTES, teacher: TEACHER_ROUTES })) {
    const client = classClient(url, code, home);
    for (const [method, name] of Object.keys(routes).map((route) => route.split(' ')))
      statuses[`${method} ${home}/${name}`] = (await client.request(method, `${name}?${query}`)).status;
    statuses[`${home}/terminal`] = await client.terminal(query).then(
      () => 101,
      ({ message }) => Number(/\d+$/.exec(message)),
    );
  }
  return statuses;
}
