import { offNotice, pausedNotice } from '../../cluster/lab/power.js';
import type { View } from './session.js';

const ACTIVITIES: Record<string, string> = { up: 'starting', halt: 'halting', destroy: 'being destroyed' };
// These hold the lab's lock only to write a record.
const QUIET_COMMANDS = ['ui', 'hint'];

/** The most important warning about the state of the page, if there is one. */
export function noticeOf({ reading, isLive }: View, isSilent: boolean): string | undefined {
  const { power, command, error, apiAnswers, picture } = reading;
  if (isSilent) return '`lab ui` does not answer, so this page is no longer live. Check the terminal in which it runs.';
  if (!isLive) return 'Reading the lab. Its state is unknown until it answers.';
  if (command && !QUIET_COMMANDS.includes(command))
    return ACTIVITIES[command]
      ? `The lab is ${ACTIVITIES[command]}.`
      : `\`lab ${command}\` is running. The lab may change.`;
  if (power === 'destroyed') return 'The lab was destroyed. Run `lab up` to create a new one.';
  if (power === 'halted')
    return `The lab is halted, so the picture shows its plan. Run \`lab up ${picture?.title}\` to start it.`;
  if (power === 'paused') return pausedNotice(picture?.title ?? '').join(' ');
  if (power === 'unknown') return `Cannot read the lab. ${error}`;
  const states = picture?.nodes.map(({ name, status }) => [name, status === 'stopped' ? status : 'running']);
  const off = offNotice(picture?.title ?? '', Object.fromEntries(states ?? []));
  if (off) return off;
  if (!apiAnswers) return 'The API server does not answer. Any pods shown are the last known ones.';
  return undefined;
}
