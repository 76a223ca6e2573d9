// No command of a course removes a student's work without a question.
import { existsSync } from 'node:fs';
import { appendFile, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { containerLab } from '../helpers/cluster.js';
import { noClusters, unless } from '../helpers/host.js';

const test = unless(ava, noClusters);
const [laptop, server] = [containerLab(), containerLab()];
const COURSE = `title: Small
lab: ./small.yaml
exercises:
  - {id: one, title: One, goal: Find it., scenario: br-netfilter-off}
  - {id: two, title: Two, goal: Find it., scenario: ip-forward-off}
`;
const WORK = 'echo mine >~/notes.txt; kubectl create configmap mine';
const HAS_WORK = 'cat ~/notes.txt; kubectl get configmap mine -o name; true';

ava.before(async () => {
  for (const { folder } of [laptop, server]) {
    await writeFile(path.join(folder, 'course.yaml'), COURSE);
    await writeFile(path.join(folder, 'small.yaml'), 'cni: vxlan\nworkers: 1\n');
    await writeFile(path.join(folder, 'roster.csv'), 'id,name\ns1,Student One\n');
  }
});
ava.after.always(() => Promise.all([laptop.destroyAll(), server.destroyAll()]));

const asStudent = async (lab, script) => (await lab(['ssh', 'cp1', '--', script])).stdout;

async function succeed(t, lab, ...args) {
  const result = await lab.json(args);
  t.is(result.exitCode, 0, result.stderr + JSON.stringify(result.seats));
  return result;
}

async function refuse(t, lab, message, ...args) {
  const { exitCode, stderr } = await lab(args);
  t.regex(stderr, message);
  t.regex(stderr, /To agree, add --(yes|force)/);
  t.is(exitCode, 2);
}

test('laptop: a course asks before it takes over a lab', async (t) => {
  await succeed(t, laptop, 'up', 'small.yaml');
  await refuse(t, laptop, /uses your lab small/, 'class', 'start', 'course.yaml', '--student', 's1');
  t.false(existsSync(path.join(laptop.home, 'class')));
  await succeed(t, laptop, 'class', 'start', 'course.yaml', '--student', 's1', '--yes');
  t.like(await succeed(t, laptop, 'class', 'next'), { stage: 'open' });
});

test("laptop: next and reset name the student's work, and not the scenario's pod", async (t) => {
  await asStudent(laptop, WORK);
  const message = /removes ConfigMap mine and \/home\/lab\/notes.txt on cp1\. .*"my work 1"/;
  await refuse(t, laptop, message, 'class', 'next', '--skip');
  await refuse(t, laptop, message, 'class', 'reset');
  t.like(await succeed(t, laptop, 'class', 'status'), { current: 'one', exercises: [{ state: 'stuck' }] });
  t.is(await asStudent(laptop, HAS_WORK), 'mine\nconfigmap/mine');

  const { stderr } = await succeed(t, laptop, 'class', 'next', '--skip', '--yes');
  t.regex(stderr, /lab snapshot restore "my work 1"/);
  t.is(await asStudent(laptop, HAS_WORK), '');
});

test('laptop: with no work of their own there is no question, and the earlier copy stays', async (t) => {
  await succeed(t, laptop, 'class', 'next');
  t.like(await succeed(t, laptop, 'class', 'start', '--over'), { exercise: 'one', stage: 'reading' });
  const { snapshots } = await succeed(t, laptop, 'snapshot', 'list');
  t.deepEqual(
    snapshots.map(({ name }) => name),
    ['before the exercises', 'my work 1', 'before the last restore'],
  );
  await succeed(t, laptop, 'snapshot', 'restore', 'my work 1');
  t.is(await asStudent(laptop, HAS_WORK), 'mine\nconfigmap/mine');
  await laptop.destroyAll();
});

test('seats: break and reset ask, and up keeps the work', async (t) => {
  await succeed(t, server, 'class', 'up', 'roster.csv', '--course', 'course.yaml', '--students-get-root', '--force');
  await succeed(t, server, 'class', 'break', 'one');
  await asStudent(server, WORK);
  const message = /seat-01: the repair of one \(not graded\); ConfigMap mine and \/home\/lab\/notes.txt on cp1\n/;
  await refuse(t, server, message, 'class', 'break', 'two');
  await refuse(t, server, /This restores seat-01/, 'class', 'reset');

  await succeed(t, server, 'fix');
  await server.onNode('w1', 'touch /etc/a-trace-of-the-repair');
  await succeed(t, server, 'class', 'up', '--force');
  t.is(await asStudent(server, HAS_WORK), 'mine\nconfigmap/mine');

  await succeed(t, server, 'class', 'reset', '--healthy', '--yes');
  t.is(await asStudent(server, HAS_WORK), '');
});

test("seats: the teacher's own files among the handouts are kept", async (t) => {
  const folder = path.join(server.folder, 'handouts/seat-01');
  await appendFile(path.join(folder, 'README.txt'), 'Room 12\n');
  await refuse(t, server, /README.txt, which you made or edited/, 'class', 'up');
  await writeFile(path.join(folder, 'marks.txt'), 'good');
  await succeed(t, server, 'class', 'destroy', '--yes');
  t.deepEqual((await readdir(folder)).sort(), ['README.txt', 'marks.txt']);
  t.regex(await readFile(path.join(folder, 'README.txt'), 'utf8'), /Room 12/);
});
