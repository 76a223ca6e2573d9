// Does what a page of the class server asks of one seat, with the use cases of the command line.

import type { Lab } from '../../cluster/lab/lab.js';
import { lessonFor, parseCourse } from '../../teaching/class/course.js';
import type { SeatJob } from '../../teaching/class/seat-notes.js';
import { requireSeating, type Seat } from '../../teaching/class/seating.js';
import type { Verdict } from '../../teaching/grade/index.js';
import { badInput } from '../../util/errors.js';
import type { Note } from '../../util/progress.js';
import type { Context } from './context.js';
import { giveHint, gradeLab } from './exercise.js';
import { workAtRisk } from './lesson.js';
import { describeFailure, onSeat } from './on-seats.js';
import { openLesson, openSeat, resetSeat } from './seat-exercises.js';

export interface JobResult {
  verdict?: Verdict;
  /** What the failed checks of a grade say. */
  obstacles?: string[];
  /** The job stopped, because it would remove this work of the student. */
  loss?: string;
  /** It may quote the fault's script, so it is not for the student. */
  error?: string;
}

/** Never throws. */
export async function runSeatJob(seat: Seat, job: SeatJob, note: Note, context: Context): Promise<JobResult> {
  let loss: string | undefined;
  const keepWork = async (lab: Lab): Promise<void> => {
    loss = await workAtRisk(lab);
    if (loss) throw badInput(`${lab.name} must be restored, which removes ${loss}.`);
  };
  return onSeat(seat, note, context, async (seatContext): Promise<JobResult> => {
    const seating = await requireSeating();
    switch (job.kind) {
      case 'grade': {
        const { verdict, checks } = await gradeLab(await openSeat(seat, seatContext), seatContext);
        return { verdict, obstacles: checks.filter(({ status }) => status === 'fail').map(({ detail }) => detail) };
      }
      case 'hint':
        await giveHint(await openSeat(seat, seatContext));
        return {};
      case 'reset':
        await resetSeat(seating, seat, seatContext);
        return {};
      default: {
        const lesson = await lessonFor(parseCourse(seating.course), job.exercise);
        const options = { guard: job.mayRemoveWork ? undefined : keepWork, isReadingOnly: job.kind === 'read' };
        await openLesson(seating, seat, lesson, options, seatContext);
        return {};
      }
    }
  }).catch((error: unknown) => (loss ? { loss } : { error: describeFailure(error) }));
}
