import { renderTemplate } from '../../../util/template.js';
import { listOf } from '../../../util/text.js';
import type { PageEvent, Parts } from '../http.js';
import { renderNetwork } from '../render.js';
import { proseToHtml, textToHtml } from '../text.js';
import type { Ask, StudentView } from './student-view.js';

export const CONNECTION_LOST = 'The connection to the server is lost. Connecting again …';

const QUESTIONS: Partial<Record<Ask, string>> = {
  reset: 'This restores your nodes, and removes your files and your changes. Reset them?',
  skip: 'This restores your nodes, and removes your files and your changes. The exercise counts as skipped. Skip it?',
};

export function renderStudent(view: StudentView, width: number): PageEvent {
  const { network, nodes, watched } = view;
  return {
    now: {
      notice: textToHtml(noticeOf(view)),
      watched: textToHtml(watched.length > 0 ? `Your teacher is watching your terminal on ${listOf(watched)}.` : ''),
      tabs: renderTemplate('pages/student-tabs.html', { nodes }),
      ...lessonParts(view),
      ...(network && renderNetwork(network, { width })),
    },
    ifSilent: {
      notice: CONNECTION_LOST,
      ...(network && renderNetwork({ ...network, isLive: false }, { width, isSilent: true })),
    },
  };
}

function noticeOf({ stage, isLocked }: StudentView): string {
  if (isLocked) return 'Your teacher is working on your seat. Your nodes may restart.';
  return stage === 'missing' ? 'Your seat is not available. Ask your teacher.' : '';
}

function lessonParts(view: StudentView): Parts {
  const { stage, briefing, exercise, activity } = view;
  const data = {
    ...view,
    isTask: exercise?.kind === 'task',
    heading: view.heading ?? '',
    briefing: briefing !== undefined && {
      goal: proseToHtml(briefing.goal),
      commands: briefing.commands.map(({ on, run, look = '' }) => ({ on, run, look: textToHtml(look) })),
    },
    posts: stage === 'open' && exercise?.posts.map(proseToHtml),
    hints: stage === 'open' && exercise?.hints.map(textToHtml),
    debriefs: view.debriefs.map(proseToHtml),
    obstacles: view.obstacles.map(textToHtml),
    loss: view.loss ?? '',
    isGrading: activity?.kind === 'grade',
    isQueued: activity !== undefined && activity.step === undefined,
    step: activity?.step ?? '',
    buttons: buttonsOf(view),
  };
  const part = (name: string): [string, string] => [name, renderTemplate(`pages/student-${name}.html`, data).trim()];
  return Object.fromEntries(['lesson', 'hints', 'status', 'buttons'].map(part));
}

function buttonsOf({ stage, offers, exercise, activity, isLocked }: StudentView): object[] {
  const labels: Record<Ask, string> = {
    agree: 'Remove it and continue',
    grade: 'Grade',
    start: 'Start the exercise',
    next: stage === 'waiting' ? 'Open the first lesson' : 'Next lesson',
    hint: exercise?.left ? `Show a hint (${exercise.left} left)` : 'No more hints',
    skip: 'Skip',
    reset: 'Reset',
  };
  // The button stays after the last hint, so that it keeps the focus.
  const isShown = (ask: Ask): boolean => offers.includes(ask) || (ask === 'hint' && stage === 'open');
  return (Object.keys(labels) as Ask[]).filter(isShown).map((ask, index) => ({
    ask,
    label: labels[ask],
    isMain: index === 0 && ask !== 'reset',
    isOff: activity !== undefined || isLocked || !offers.includes(ask),
    question: QUESTIONS[ask] ?? '',
  }));
}
