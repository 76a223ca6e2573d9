import { changeAccess, codeOfSeat, PACES } from '../../../teaching/class/access.js';
import { reportAsCsv, reportAsPage } from '../../../teaching/class/report-formats.js';
import type { SeatJob } from '../../../teaching/class/seat-notes.js';
import { nameOf } from '../../../teaching/class/student.js';
import { renderTemplate } from '../../../util/template.js';
import { count, listOf } from '../../../util/text.js';
import { buildReport } from '../../actions/report.js';
import { revokeSeats } from '../../actions/revoke.js';
import { streamPage } from '../http.js';
import type { Classroom } from './classroom.js';
import type { LiveSeat } from './live-seat.js';
import { type Call, Refusal, type Routes } from './routes.js';
import { linkOf } from './site.js';
import { renderTeacher, teacherView } from './teacher-page.js';

type Route = Routes<object>[string];

const openLesson =
  (kind: 'read' | 'start'): Route =>
  async (call) => {
    const lesson = call.classroom.course.exercises.find(({ id }) => id === call.query.get('exercise'));
    if (!lesson) throw new Refusal(404, 'The course has no such exercise.');
    const job = { kind, exercise: lesson.id, mayRemoveWork: true };
    call.start(202).end(`Preparing ${await giveToSeats(call, job, ({ state }) => state.stage !== 'missing')}.`);
  };

/** The text of an answer to POST is shown to the teacher. */
export const TEACHER_ROUTES: Routes<object> = {
  'GET events': async ({ classroom, start }) => {
    const { send, response } = streamPage(start, () => teacherView(classroom), renderTeacher);
    response.on('close', () => classroom.pages.delete(send));
    await Promise.all(classroom.seats.map((seat) => seat.refresh()));
    if (!response.destroyed) classroom.pages.add(send);
    send();
  },
  'GET links': ({ classroom, query, url, start }) => {
    const cards = linksOf(classroom, url)
      .filter(({ seat }) => seat === (query.get('seat') ?? seat))
      .map((card) => ({ ...card, students: listOf(card.students.map(nameOf)) }));
    start(200, 'text/html').end(renderTemplate('pages/teacher-links.html', { cards, url: url.href }));
  },
  'GET grades.csv': async ({ query, start }) => {
    const csv = reportAsCsv(await buildReport({}), query.has('semicolons') ? ';' : ',');
    start(200, 'text/csv').end(csv);
  },
  'GET report.html': async ({ start }) => {
    const page = reportAsPage(await buildReport({}));
    start(200, 'text/html').end(page);
  },
  'POST read': openLesson('read'),
  'POST start': openLesson('start'),
  'POST grade': async (call) => {
    const graded = await giveToSeats(call, { kind: 'grade' }, ({ state, isBusy }) => state.stage === 'open' && !isBusy);
    call.start(202).end(`Grading ${graded}.`);
  },
  'POST reset': async (call) => {
    const live = seatOf(call);
    await live.refresh();
    if (live.isBusy || live.state.stage === 'missing') throw new Refusal(409, 'That seat is busy or not created.');
    await live.jobs.add({ kind: 'reset' });
    call.start(202).end(`Resetting ${live.seat.lab}.`);
  },
  'POST revoke': async (call) => {
    const { classroom, handouts, start } = call;
    const [report] = await revokeSeats({ seat: [seatOf(call).seat.lab] }, handouts, classroom.context);
    await classroom.refresh();
    start(200).end(report?.ok ? `${report.seat} ${report.detail}.` : report?.detail);
  },
  'POST pace': async ({ classroom, query, start }) => {
    const pace = PACES.find((known) => known === query.get('pace'));
    if (!pace) throw new Refusal(400, `The pace must be ${listOf(PACES, 'or')}.`);
    await changeAccess([], (access) => Object.assign(access, { pace }));
    await classroom.refresh();
    await classroom.notify();
    start(200).end();
  },
};

export function seatOf({ classroom, query }: Call): LiveSeat {
  const live = classroom.seats.find(({ seat }) => seat.lab === query.get('seat'));
  if (!live) throw new Refusal(404, 'There is no such seat.');
  return live;
}

export function linksOf({ seats, access }: Classroom, url: URL) {
  return seats.map(({ seat }) => {
    const code = codeOfSeat(access, seat) as string;
    return { seat: seat.lab, students: seat.students, code, link: linkOf(url, code) };
  });
}

/** Returns how many seats got the job, in words. */
async function giveToSeats({ classroom }: Call, job: SeatJob, fits: (seat: LiveSeat) => boolean): Promise<string> {
  await Promise.all(classroom.seats.map((seat) => seat.refresh()));
  const seats = classroom.seats.filter(fits);
  await Promise.all(seats.map(({ jobs }) => jobs.add(job)));
  await classroom.notify();
  return count(seats.length, 'seat');
}
