import { lastLines } from '../../util/text.js';

const ERROR_WORDS = /error|fail|fatal|refused|denied|timed out|timeout|no such|not found|no space|cannot|unable/i;
const MAX_LINES = 8;
const MAX_COLUMNS = 300;

/** The lines of a failed command's output that look like errors. If there are none, the last lines. */
export function errorLines(output: string): string[] {
  const lines = [...new Set(lastLines(output, 2000).map((line) => line.trim().slice(0, MAX_COLUMNS)))];
  const errors = lines.filter((line) => ERROR_WORDS.test(line) && !/\[WARNING|stack trace/.test(line));
  return (errors.length > 0 ? errors : lines).slice(-MAX_LINES);
}
