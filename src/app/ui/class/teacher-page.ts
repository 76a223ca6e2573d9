import { describeHelp, marksOf, type State } from '../../../teaching/class/marks.js';
import { currentAttempt } from '../../../teaching/class/record.js';
import { now } from '../../../teaching/class/result.js';
import type { SeatJob } from '../../../teaching/class/seat-notes.js';
import { nameOf } from '../../../teaching/class/student.js';
import { renderTemplate } from '../../../util/template.js';
import { count, listOf } from '../../../util/text.js';
import type { PageEvent } from '../http.js';
import type { Classroom } from './classroom.js';
import type { LiveSeat } from './live-seat.js';
import { CONNECTION_LOST } from './student-page.js';

// A student is stuck after the lesson's minutes, or after this many failed grades.
const [DEFAULT_MINUTES, STUCK_GRADES] = [15, 3];

const STATUSES = ['failed', 'stuck', 'working', 'reading', 'repaired', 'waiting', 'busy', 'not created'] as const;
type Status = (typeof STATUSES)[number];

const ACTIVITIES: Record<SeatJob['kind'], string> = {
  grade: 'grading',
  hint: 'working',
  reset: 'resetting',
  read: 'preparing',
  start: 'preparing',
};

export type TeacherView = ReturnType<typeof teacherView>;

export function teacherView({ course, access, seats }: Classroom) {
  return {
    lessons: course.exercises.map(({ id, title }, index) => ({ id, title, number: index + 1 })),
    isOwnPace: access.pace === 'own',
    rows: seats.map((seat) => rowOf(seat, course)),
  };
}

export function renderTeacher(view: TeacherView): PageEvent {
  const having = (wanted: Status) => view.rows.filter(({ status }) => status === wanted);
  const counts = STATUSES.filter((status) => having(status).length > 0).map(
    (status) => `${having(status).length} ${status}`,
  );
  const stuck = listOf(having('stuck').map(({ students }) => students));
  const data = { ...view, summary: `${count(view.rows.length, 'seat')}: ${counts.join(', ')}`, stuck };
  const part = (name: string): [string, string] => [name, renderTemplate(`pages/teacher-${name}.html`, data)];
  return {
    now: { notice: '', ...Object.fromEntries(['lessons', 'pace', 'summary', 'seats'].map(part)) },
    ifSilent: { notice: CONNECTION_LOST },
  };
}

function rowOf(live: LiveSeat, course: Classroom['course']) {
  const { seat, state, jobs } = live;
  const { record } = state;
  const marks = marksOf(record && { ...record.result, written: now() }, record?.result.course.exercises ?? []);
  const mark = marks.find(({ exercise }) => exercise === record?.current);
  const number = course.exercises.findIndex(({ id }) => id === record?.current) + 1;
  const grades = (record && currentAttempt(record)?.grades) ?? 0;
  const isLate = (mark?.minutes ?? 0) > (course.exercises[number - 1]?.minutes ?? DEFAULT_MINUTES);
  const status = statusOf(live, mark?.state !== 'repaired' && (isLate || grades >= STUCK_GRADES));
  return {
    seat: seat.lab,
    students: listOf(seat.students.map(nameOf)),
    isOnline: live.pages.size > 0,
    exercise: mark ? `${number > 0 ? `${number}. ` : ''}${mark.title}` : '',
    status,
    label: jobs.activity ? (jobs.activity.step === undefined ? 'queued' : ACTIVITIES[jobs.activity.kind]) : status,
    minutes: mark?.minutes ?? '',
    help: [mark && describeHelp(mark), mark?.resets && count(mark.resets, 'reset')].filter(Boolean).join(', '),
    verdict: jobs.last?.verdict === 'unknown' ? 'unknown' : verdictOf(mark?.state, grades),
    repaired: marks.filter((one) => one.state === 'repaired').length,
    nodes: state.nodes.join(),
    activeNode: live.activeNode ?? '',
    canReset: !live.isBusy && state.stage !== 'missing',
    // These give the answer away, so the page folds them: it may be on a projector.
    fault: [mark?.scenario, mark?.node].filter(Boolean).join(' on '),
    obstacle: mark?.obstacle ?? '',
    error: live.error ?? jobs.last?.error ?? '',
  };
}

function statusOf({ state, jobs, error, isBusy }: LiveSeat, isStuck: boolean): Status {
  if (isBusy) return 'busy';
  if (error ?? jobs.last?.error) return 'failed';
  if (state.stage === 'open') return isStuck ? 'stuck' : 'working';
  return state.stage === 'missing' ? 'not created' : state.stage;
}

function verdictOf(state: State | undefined, grades: number): string {
  if (state === 'repaired' || state === 'given by fix' || state === 'false repair') return state;
  return grades > 0 ? `not yet (${count(grades, 'grade')})` : '';
}
