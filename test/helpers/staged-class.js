// A class for the tests of `lab class serve`, which boots nothing. Its seats are stored as lab 0.1.0 stored them, and
// each has one SSH server in this process for all of its nodes.
import { once } from 'node:events';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import ssh2 from 'ssh2';
import { createContext } from '../../dist/app/actions/context.js';
import { setCurrentLesson } from '../../dist/app/actions/lesson.js';
import { recordOf } from '../../dist/app/actions/seat-exercises.js';
import { runSeatJob } from '../../dist/app/actions/seat-jobs.js';
import { handoutsInFolder } from '../../dist/app/cli/handouts.js';
import { Classroom } from '../../dist/app/ui/class/classroom.js';
import { serveClass } from '../../dist/app/ui/class/server.js';
import { planSite } from '../../dist/app/ui/class/site.js';
import { ensureKeys } from '../../dist/cluster/lab/keys.js';
import { Lab } from '../../dist/cluster/lab/lab.js';
import { codeOfSeat } from '../../dist/teaching/class/access.js';
import { assignmentsOf, findCourse, lessonFor } from '../../dist/teaching/class/course.js';
import { drawAssignment } from '../../dist/teaching/class/draw.js';
import { changeRecord, currentAttempt } from '../../dist/teaching/class/record.js';
import { writeBriefing } from '../../dist/teaching/class/seat-notes.js';
import { assignSeats, writeSeating } from '../../dist/teaching/class/seating.js';
import { tallyGrade } from '../../dist/teaching/class/tally.js';
import { readExercise, writeExercise } from '../../dist/teaching/scenarios/exercise.js';
import { silentProgress } from '../../dist/util/progress.js';
import { storeLab } from '../app/cli/stored-lab.js';
import { temporaryFolder, useNewHome } from './command.js';

process.env.LAB_CACHE = temporaryFolder();
const released = JSON.parse(await readFile(new URL('../fixtures/class/seats-1.json', import.meta.url)));
const course = await findCourse('networking');

/** Its shells echo, and `typed` has all their input. Every command succeeds, and is added to `commands`. */
async function serveNodes(t, home, name) {
  const dir = await storeLab({ home }, name);
  const { hosts } = await ensureKeys(dir, ['cp1']);
  for (const node of ['w1', 'w2']) await copyFile(path.join(dir, 'keys/host-cp1'), path.join(dir, `keys/host-${node}`));
  await writeFile(path.join(dir, 'kubeconfig'), '');
  const nodes = { shells: [], commands: [], typed: '', size: undefined };
  const onSession = (session) => {
    session.on('pty', (accept) => accept());
    session.on('window-change', (_accept, _reject, size) => Object.assign(nodes, { size }));
    session.on('exec', (accept, _reject, { command }) => {
      nodes.commands.push(command);
      const channel = accept();
      channel.exit(0);
      channel.end();
    });
    session.on('shell', (accept) => {
      const shell = accept();
      nodes.shells.push(shell);
      shell.write(`${name}$ `);
      shell.on('data', (keys) => {
        nodes.typed += keys;
        shell.write(String(keys).replaceAll('\r', '\r\n'));
      });
      shell.on('close', () => nodes.shells.splice(nodes.shells.indexOf(shell), 1));
    });
  };
  const server = new ssh2.Server({ hostKeys: [hosts.cp1.private] }, (client) => {
    client.on('error', () => {});
    client.on('authentication', (attempt) => attempt.accept());
    client.on('session', (open) => onSession(open()));
  }).listen(0, '127.0.0.1');
  t.teardown(() => server.close());
  await once(server, 'listening');
  await storeLab({ home }, name, server.address().port);
  return nodes;
}

/** Writes the files that a job leaves behind on a real seat. */
async function stageJob(seating, seat, job, isRepaired) {
  const lab = await Lab.open(seat.lab);
  if (job.kind === 'grade') {
    const failed = isRepaired ? [] : [{ id: 'goal', status: 'fail', detail: 'not yet true: a pod reaches a pod' }];
    await tallyGrade(lab, failed, []);
    await writeExercise(lab, { ...(await readExercise(lab)), isRepaired });
    return { verdict: isRepaired ? 'repaired' : 'not-repaired', obstacles: failed.map(({ detail }) => detail) };
  }
  const record = await recordOf(seating, seat);
  const lesson = await lessonFor(course, job.exercise ?? record.current);
  await setCurrentLesson(record, lesson, lab);
  await writeBriefing(seat, lesson.id, { goal: lesson.goal, commands: lesson.try.slice(0, 4) });
  if (job.kind === 'read') return {};
  const { assignment, node } = drawAssignment(lesson, await assignmentsOf(course, lesson), lab.plan, seat.lab);
  const fault = { id: assignment.id, files: assignment.files, target: node ?? 'w1', hintsGiven: 0 };
  await writeExercise(lab, { faults: [fault], healthy: {}, isRepaired: false, startedTasks: [] });
  const broken = new Date().toISOString();
  await changeRecord(seat.lab, (latest) =>
    Object.assign(currentAttempt(latest), { outcome: 'open', scenario: assignment.id, broken }),
  );
  return {};
}

/** For a serial test. It may set `isRepaired`, and replace `run`. Only a hint is done by the real use case. */
export async function stagedClass(t, names = ['Student One', 'Student Two']) {
  const home = useNewHome();
  const students = names.map((name, index) => ({ id: `s${index + 1}`, name }));
  const handouts = path.join(home, 'handouts');
  const seating = { ...released, course: course.from, handouts, seats: assignSeats([], students, 1) };
  await writeSeating(seating);
  const said = [];
  const context = createContext({ progress: { ...silentProgress, say: (line) => said.push(line) } });
  const staged = {
    home,
    said,
    context,
    seating,
    jobs: [],
    isRepaired: false,
    nodes: await Promise.all(seating.seats.map(({ lab }) => serveNodes(t, home, lab))),
    stage: (seat, job) => stageJob(seating, seat, job, staged.isRepaired),
    run: (seat, job, note) => (job.kind === 'hint' ? runSeatJob(seat, job, note, context) : staged.stage(seat, job)),

    /** Starts a server. It has the port of the one before. */
    async serve(options) {
      const run = (seat, job, note) => {
        staged.jobs.push(`${seat.lab} ${job.kind}`);
        return staged.run(seat, job, note);
      };
      const classroom = await Classroom.read({ run, turns: pLimit(1) }, context);
      const site = await planSite({ port: staged.port ?? 0, ...options }, '127.0.0.1');
      const { server, url } = await serveClass(classroom, site, handoutsInFolder({ force: true }));
      const { port } = server.address();
      const stop = () => {
        classroom.close();
        server.close().closeAllConnections();
      };
      t.teardown(stop);
      const codes = seating.seats.map((seat) => codeOfSeat(classroom.access, seat));
      return Object.assign(staged, { classroom, server, url, port, stop, codes, teacher: classroom.access.teacher });
    },
  };
  return staged;
}
