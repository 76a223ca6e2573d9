import { indent } from '../../util/text.js';
import type { Course, Lesson } from './course.js';

/** A lesson's text, with the names and addresses of one lab. */
export interface Briefing {
  goal: string;
  commands: { on: string; run: string; look?: string; shows?: string }[];
}

export function lessonHeading({ exercises }: Course, lesson: Pick<Lesson, 'id' | 'title' | 'minutes'>): string {
  const number = exercises.findIndex(({ id }) => id === lesson.id) + 1;
  const position = number > 0 ? `Exercise ${number} of ${exercises.length}: ` : '';
  return `${position}${lesson.title}${lesson.minutes ? ` (about ${lesson.minutes} minutes)` : ''}`;
}

export function showBriefing({ goal, commands }: Briefing): string {
  const steps = commands.map(({ on, run, look }) =>
    [`${on === 'host' ? 'your computer' : on}$ ${run}`, ...(look ? [indent(look, 4)] : [])].join('\n'),
  );
  return [goal, ...(steps.length > 0 ? [`Try these commands:\n\n${indent(steps.join('\n\n'), 2)}`] : [])].join('\n\n');
}

/** The posts about a lesson's fault, or the text of its task. */
export function showPosts({ task }: Lesson, posts: string[]): string {
  if (task) return `Your task:\n\n${indent(posts.join('\n\n'), 2)}`;
  return `The lab is now broken. A user describes the problem:\n\n${posts.map((post) => post.replace(/^/gm, '> ')).join('\n\n')}`;
}
