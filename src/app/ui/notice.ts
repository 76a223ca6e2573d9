import type { View } from './session.js';

const DOING: Record<string, string> = { up: 'starting', halt: 'halting', destroy: 'being destroyed' };
// These hold the lab's lock only to write a record.
const QUIET_COMMANDS = ['ui', 'hint'];

/** The one thing that a viewer must know before trusting the page, if there is one. */
export function noticeOf({ reading, isLive }: View, isSilent: boolean): string | undefined {
  const { power, command, error, apiAnswers, picture } = reading;
  if (isSilent) return '`lab ui` does not answer, so this page is no longer live. Check the terminal in which it runs.';
  if (!isLive) return 'Reading the lab. Its state is unknown until it answers.';
  if (command && !QUIET_COMMANDS.includes(command))
    return DOING[command] ? `The lab is ${DOING[command]}.` : `\`lab ${command}\` is running. The lab may change.`;
  if (power === 'destroyed') return 'The lab was destroyed. `lab up` makes a new one.';
  if (power === 'halted') return `The lab is halted, so this is its plan. \`lab up ${picture?.title}\` starts it.`;
  if (power === 'unknown') return `Cannot read the lab. ${error}`;
  if (!apiAnswers) return 'The API server does not answer. Any pods shown are the last known ones.';
  return undefined;
}
