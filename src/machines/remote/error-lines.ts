import { lastLines } from '../../util/text.js';

const TROUBLE = /error|fail|fatal|refused|denied|timed out|timeout|no such|not found|no space|cannot|unable/i;
const MOST_LINES = 8;
const MOST_COLUMNS = 300;

/** The few lines of a failed command's output that say why: those that speak of trouble, else the last ones. */
export function errorLines(output: string): string[] {
  const lines = [...new Set(lastLines(output, 2000).map((line) => line.trim().slice(0, MOST_COLUMNS)))];
  const trouble = lines.filter((line) => TROUBLE.test(line) && !/\[WARNING|stack trace/.test(line));
  return (trouble.length > 0 ? trouble : lines).slice(-MOST_LINES);
}
