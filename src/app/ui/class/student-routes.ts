import { streamPage } from '../http.js';
import type { LiveSeat } from './live-seat.js';
import { type Call, Refusal, type Routes, TOO_OFTEN } from './routes.js';
import { renderStudent } from './student-page.js';
import { type Ask, jobsOffered, studentView } from './student-view.js';

type Route = Routes<{ seat: LiveSeat }>[string];

const ask =
  (name: Ask): Route =>
  async (call) => {
    const { classroom, seat, start } = call;
    const job = jobsOffered(seat, classroom.access.pace)[name];
    if (seat.isBusy) throw new Refusal(409, 'Your seat is busy. Wait until it is ready.');
    if (!job) throw new Refusal(409, 'That is not possible now.');
    spendJob(call);
    await seat.jobs.add(job);
    start(202).end();
  };

/** There is no route to a diagnosis, because it names the cause. */
export const STUDENT_ROUTES: Routes<{ seat: LiveSeat }> = {
  'GET events': ({ classroom, seat, query, start }) => {
    const showsPicture = query.has('picture');
    const width = Number(query.get('width')) || 1280;
    const { send, response } = streamPage(
      start,
      () => studentView(classroom, seat, showsPicture),
      (view) => renderStudent(view, width),
    );
    seat.pages.add(send);
    response.on('close', () => seat.pages.delete(send));
    if (showsPicture) response.on('close', seat.picture.session.subscribe(send));
    send();
  },
  'POST trace': (call) => {
    const { seat, query, start } = call;
    const [from, to] = [query.get('from') ?? '', query.get('to') ?? ''];
    if (![from, to].every((node) => seat.state.nodes.includes(node))) throw new Refusal(404, 'There is no such node.');
    if (seat.picture.isTracing) throw new Refusal(409, 'A trace is running. Wait for its result.');
    spendJob(call);
    seat.picture.trace({ from, to });
    start(202).end();
  },
  'POST grade': ask('grade'),
  'POST hint': ask('hint'),
  'POST reset': ask('reset'),
  'POST start': ask('start'),
  'POST next': ask('next'),
  'POST skip': ask('skip'),
  'POST agree': ask('agree'),
};

function spendJob({ visitor }: Call): void {
  if (!visitor.jobs.allows()) throw new Refusal(429, TOO_OFTEN);
}
