import ava from 'ava';
import fc from 'fast-check';
import { Scrollback } from '../../../../dist/app/ui/class/scrollback.js';
import { classClient, until } from '../../../helpers/class-client.js';
import { stagedClass } from '../../../helpers/staged-class.js';

const test = ava.serial;

async function withTerminal(t) {
  const room = await (await stagedClass(t, ['Student One'])).serve();
  const student = classClient(room.url, room.codes[0], 'seats/seat-01');
  const terminal = await student.terminal('node=cp1');
  await terminal.shows('$ ');
  return { room, student, terminal, node: room.nodes[0] };
}

test('a page that comes back gets the same shell, and exactly what it missed', async (t) => {
  const { student, terminal, node } = await withTerminal(t);
  terminal.type('né');
  await terminal.shows('né');
  terminal.socket.terminate();
  node.shells[0].write(' meanwhile');

  const resumed = await student.terminal(`node=cp1&position=${terminal.position}`);
  await resumed.shows('meanwhile');
  t.is(resumed.output, ' meanwhile');
  const reloaded = await student.terminal('node=cp1&position=-1');
  await reloaded.shows('meanwhile');
  t.is(reloaded.output, 'seat-01$ né meanwhile');
  t.is(node.shells.length, 1);
});

test('a new shell starts when the old one ends', async (t) => {
  const { terminal, node } = await withTerminal(t);
  node.shells[0].end();
  await terminal.shows('[The shell has ended.]\r\nseat-01$ ');
  t.true(terminal.isRunning);
});

test('the teacher watches and cannot type, and the student is told', async (t) => {
  const { room, student, terminal, node } = await withTerminal(t);
  const teacher = classClient(room.url, room.teacher, 'teacher');
  const page = await student.page();
  const watcher = await teacher.terminal('seat=seat-01&node=cp1');
  await page.shows('watched', /watching your terminal on cp1/);
  watcher.type('teacher');
  watcher.socket.send(JSON.stringify({ cols: 9, rows: 9 }));
  watcher.socket.close();
  await page.shows('watched', /^$/);
  terminal.type('student');
  await terminal.shows('student');
  t.like(node, { typed: 'student', size: { cols: 80 } });

  const unused = await teacher.terminal('seat=seat-01&node=w1');
  await page.shows('watched', /on w1/);
  t.deepEqual([unused.isRunning, node.shells.length], [false, 1]);
});

test('sizes, messages and connections have limits', async (t) => {
  const { student, terminal, node } = await withTerminal(t);
  for (const size of ['{"cols":100,"rows":30}', '{"cols":1e9,"rows":30}', '{', 'null']) terminal.socket.send(size);
  terminal.type('x');
  await terminal.shows('x');
  t.like(node.size, { cols: 100, rows: 30 });
  terminal.type('y'.repeat(65 * 1024));
  t.is(await terminal.ended, 1009);

  const flooding = await student.terminal('node=cp1');
  for (let sent = 0; sent < 20_000; sent++) flooding.socket.send('');
  await flooding.ended;
  const oldest = await student.terminal('node=cp1');
  for (let opened = 0; opened < 24; opened++) await student.terminal('node=cp1');
  await oldest.ended;
  await until(() => node.typed === 'x');
});

test('the scrollback gives the exact rest of the output, or its last whole lines', (t) => {
  const sizes = fc.array(fc.oneof(fc.nat(50), fc.nat(200_000)), { maxLength: 8 });
  const property = fc.property(sizes, fc.nat(300_000), (lengths, back) => {
    const scrollback = new Scrollback();
    const chunks = lengths.map((length, index) => Buffer.alloc(length, `line ${index}\n`));
    for (const chunk of chunks) scrollback.add(chunk);
    const all = Buffer.concat(chunks);
    const given = scrollback.since(scrollback.end - back);
    t.true(given.equals(all.subarray(all.length - given.length)));
    if (back <= Math.min(all.length, 128 * 1024)) t.is(given.length, back);
    else if (![back, all.length].includes(given.length)) t.is(all.at(-given.length - 1), 10);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
