import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { assignSeats } from '../../../dist/teaching/class/seating.js';
import { containerLab } from '../../helpers/cluster.js';
import { noClusters, unless } from '../../helpers/host.js';

const test = unless(ava, noClusters);
const students = (...ids) => ids.map((id) => ({ id, name: '' }));

async function classUp(size, ...flags) {
  const lab = containerLab();
  await writeFile(
    path.join(lab.folder, 'roster.csv'),
    `id\n${Array.from({ length: size }, (_, index) => `s${index}`).join('\n')}`,
  );
  const result = await lab.json(['class', 'up', 'roster.csv', ...flags]);
  return { ...result, hasMadeAnything: existsSync(lab.home) };
}

ava('a latecomer gets a new seat, and nobody is moved', (t) => {
  const first = assignSeats([], students('a', 'b', 'c'), 2);
  const seats = assignSeats(first, students('late', 'C', 'b'), 2);
  t.deepEqual(
    seats.map(({ lab, students: pair }) => [lab, ...pair.map(({ id }) => id)]),
    [
      ['seat-01', 'a', 'b'],
      ['seat-02', 'c'],
      ['seat-03', 'late'],
    ],
  );
});

ava('a student keeps their seat when the roster gives them another of their ids', (t) => {
  const seated = [
    { id: '#1001', name: 'One' },
    { id: 'two@example.edu', name: 'Two', email: 'two@example.edu' },
    { id: 'Three', name: 'Three' },
  ];
  const roster = [
    { id: '1001', name: 'One' },
    { id: '1002', name: 'Two', email: 'two@example.edu' },
    { id: '1003', name: 'Three' },
    { id: '2002', name: 'One' },
  ];
  t.deepEqual(
    assignSeats(assignSeats([], seated, 1), roster, 1).map(({ students: [{ id }] }) => id),
    ['#1001', 'two@example.edu', 'Three', '2002'],
  );
});

test('container seats need the flag --students-get-root', async (t) => {
  const result = await classUp(2);
  t.like(result, { exitCode: 2, hasMadeAnything: false });
  t.regex(result.stderr, /can become root on this server[\s\S]*--students-get-root/);
});

test('the number of seats that fit is shown first, and a larger class is refused', async (t) => {
  t.like(await classUp(3, '--students-get-root', '--dry-run', '--pairs'), {
    exitCode: 0,
    wanted: 2,
    hasMadeAnything: false,
  });
  t.like(await classUp(1500, '--students-get-root', '--dry-run'), { exitCode: 3, ok: false });
  const result = await classUp(1500, '--students-get-root');
  t.like(result, { exitCode: 3, hasMadeAnything: false });
  t.regex(result.stderr, /needs 1500 seats, and there is room for \d+/);
});

for (const [flags, message] of [
  [['--listen', '192.0.2.1'], /has no address 192.0.2.1/],
  [['--listen', '0.0.0.0'], /Add --address/],
  [['--address', 'a\n  ProxyCommand b'], /is not a host name/],
  [['--first-port', '19999'], /cannot use the ports 19999 to 20006/],
  [['--lab', 'bare-3node'], /cannot be a seat/],
]) {
  test(`${JSON.stringify(flags)} is refused`, async (t) => {
    const result = await classUp(2, '--students-get-root', '--dry-run', ...flags);
    t.regex(result.stderr, message);
    t.is(result.exitCode, 2);
  });
}
