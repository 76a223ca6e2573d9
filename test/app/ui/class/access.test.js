import { once } from 'node:events';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { createServer } from 'node:net';
import path from 'node:path';
import ava from 'ava';
import { revokeSeats, revokeTeacher } from '../../../../dist/app/actions/revoke.js';
import { handoutsInFolder } from '../../../../dist/app/cli/handouts.js';
import { readStudentKey } from '../../../../dist/cluster/lab/keys.js';
import { Lab } from '../../../../dist/cluster/lab/lab.js';
import { handoutOf } from '../../../../dist/teaching/class/handout.js';
import { closeSeatPorts } from '../../../../dist/teaching/class/seat-ports.js';
import { assignSeats, writeSeating } from '../../../../dist/teaching/class/seating.js';
import { classClient, statusOnEveryRoute, until } from '../../../helpers/class-client.js';
import { isWindows } from '../../../helpers/host.js';
import { stagedClass } from '../../../helpers/staged-class.js';

const test = ava.serial;
const SEAT = 'seats/seat-01';
const served = async (t, options) => (await stagedClass(t)).serve(options);
const distinct = (statuses) => [...new Set(Object.values(statuses))];

async function statusOf({ port }, target, code, headers = {}, method = 'GET') {
  const options = { host: '127.0.0.1', port, method, path: target, agent: false };
  const sent = request({ ...options, headers: { authorization: `Bearer ${code}`, ...headers } }).end();
  return (await once(sent, 'response'))[0].resume().statusCode;
}

test("a student's code is refused on every route of another seat and of the teacher", async (t) => {
  const room = await served(t);
  const statuses = await statusOnEveryRoute(room.url, room.codes[0], 'seat-02');
  t.is(Object.keys(statuses).length, 21);
  t.deepEqual(distinct(statuses), [403]);
  t.deepEqual(distinct(await statusOnEveryRoute(room.url, 'AAAA-AAAA-AAAA', 'seat-02')), [401]);
  for (const target of ['../seat-02/events', '../../teacher/links', '%2e%2e/seat-02/events', 'links', 'diagnose'])
    t.is(await statusOf(room, `/${SEAT}/${target}`, room.codes[0]), 404, target);
  t.is(await statusOf(room, '/seats/seat-011/events', room.codes[0]), 403);
  t.deepEqual(room.jobs, []);

  const terminal = await classClient(room.url, room.codes[0], SEAT).terminal('node=cp1&seat=seat-02');
  await terminal.shows('seat-01$');
  await t.throwsAsync(classClient(room.url, room.teacher, SEAT).terminal('node=cp1'), { message: /403/ });
  await t.throwsAsync(classClient(room.url, room.codes[0], SEAT).terminal('node=w9'), { message: /404/ });
});

test('the server listens on loopback, and refuses other sites and bodies', async (t) => {
  const room = await served(t);
  const [code] = room.codes;
  t.is(room.server.address().address, '127.0.0.1');
  t.is(await statusOf(room, '/page', code, { origin: room.url.origin }), 200);
  t.is(await statusOf(room, '/page', code, { host: 'localhost:9', origin: 'http://localhost:9' }), 200);
  for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:12000'])
    t.is(await statusOf(room, `/${SEAT}/reset`, code, { origin }, 'POST'), 403);
  t.is(await statusOf(room, '/', code, { host: 'rebound.example' }), 403);
  t.is(await statusOf(room, `/${SEAT}/reset`, code, { 'content-length': 1e9 }, 'POST'), 413);
  const terminal = classClient(room.url, code, SEAT).terminal('node=cp1', { origin: 'https://other.example' });
  await t.throwsAsync(terminal, { message: /403/ });
  t.deepEqual(room.jobs, []);
});

test('a proxy may pass its name and its path on, or not', async (t) => {
  const room = await served(t, { url: 'https://school.example/lab' });
  const origin = 'https://school.example';
  t.is(room.url.href, 'https://school.example/lab/');
  t.is(await statusOf(room, '/lab/page', room.codes[0], { origin, host: 'school.example' }), 200);
  t.is(await statusOf(room, '/page', room.codes[0], { origin }), 200);
  t.is(await statusOf(room, '/lab/teacher/links', room.codes[0], { origin }), 403);
});

test('wrong guesses from one address lock nobody out, and one student cannot use up the limit of another', async (t) => {
  const room = await served(t);
  const many = (amount, code) => Promise.all(Array.from({ length: amount }, () => statusOf(room, '/page', code)));
  t.deepEqual(distinct(await many(80, 'AAAA-AAAA-AAAA')).sort(), [401, 429]);
  t.deepEqual(distinct(await many(200, room.codes[1])).sort(), [200, 429]);
  t.is(await statusOf(room, '/page', room.codes[0]), 200);
});

test('a code may be typed in any case, with spaces, and with letters for digits', async (t) => {
  const room = await served(t);
  const file = path.join(room.home, 'class/access.json');
  t.regex(room.codes[0], /^([0-9A-HJKMNP-TV-Z]{4}-?){3}$/);
  if (!isWindows) t.is((await stat(file)).mode & 0o777, 0o600);
  await writeFile(file, (await readFile(file, 'utf8')).replace(room.codes[0], 'AB01-CD01-EF01'));
  t.is(await statusOf(room, '/page', 'abOl cdoI ef01'), 200);
  for (const code of ['', 'AB01-CD01-EF0', 'AB01-CD01-EF011']) t.is(await statusOf(room, '/page', code), 401);
});

test('a revoked link loses its page, its terminals and its SSH key, and no other seat does', async (t) => {
  const room = await served(t);
  const free = createServer().listen(0, '127.0.0.1');
  await once(free, 'listening');
  const seating = { ...room.seating, firstPort: 12_000 + (free.address().port % 1900) * 4 };
  free.close();
  await writeSeating(seating);
  const [seat] = seating.seats;
  t.teardown(() => closeSeatPorts(seat));
  const lab = await Lab.open(seat.lab);
  const ownKey = lab.machines.keys.client.private;
  t.is((await handoutOf(lab, seating, seat)).key, ownKey, "the release's handout is still recognized");

  const student = classClient(room.url, room.codes[0], SEAT);
  const [page, terminal] = [await student.page(), await student.terminal('node=cp1')];
  const other = await classClient(room.url, room.codes[1], 'seats/seat-02').terminal('node=cp1');
  await Promise.all([terminal.shows('$'), other.shows('$')]);
  terminal.type('secret');
  await terminal.shows('secret');

  const [{ ok, code, detail }] = await revokeSeats({ seat: ['s1'] }, handoutsInFolder({}), room.context);
  t.true(ok, detail);
  await Promise.all([page.ended, terminal.ended, until(() => room.nodes[0].shells.length === 0)]);
  t.is(await student.post('reset'), 401);
  const key = await readStudentKey(lab.dir);
  t.not(key.private, ownKey);
  t.is(await readFile(path.join(seating.handouts, 'seat-01/key'), 'utf8'), key.private);
  t.is(room.nodes[0].commands.filter((command) => command.includes(key.public)).length, 3);

  const again = await classClient(room.url, code, SEAT).terminal('node=cp1');
  await again.shows('$');
  t.is(again.output, 'seat-01$ ');
  other.type('still here');
  await other.shows('still here');
});

test("the teacher's link can be revoked too", async (t) => {
  const room = await served(t);
  const page = await classClient(room.url, room.teacher, 'teacher').page();
  const code = await revokeTeacher();
  t.deepEqual([await statusOf(room, '/page', room.teacher), await statusOf(room, '/page', code)], [401, 200]);
  await page.ended;
});

test('a latecomer gets a link while the server runs, and a link of an earlier class opens nothing', async (t) => {
  const room = await served(t);
  const students = ['s1', 'new', 'late'].map((id) => ({ id, name: '' }));
  await writeSeating({ ...room.seating, seats: assignSeats([], students, 1) });
  t.deepEqual(await Promise.all(room.codes.map((code) => statusOf(room, '/page', code))), [200, 401]);
  const links = await (await classClient(room.url, room.teacher, 'teacher').request('GET', 'links')).text();
  const [, code] = /late · seat-03[\s\S]*class="code">(.+?)</.exec(links);
  const page = await classClient(room.url, code, 'seats/seat-03').page();
  await page.shows('notice', /not available/);
});
