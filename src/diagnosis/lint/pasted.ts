import { CONFIDENCES, type Finding } from '../causes/finding.js';
import { plainCharacters, withoutQuoteMarks } from '../post/clean.js';
import { SOFT_BREAK, withoutTags } from '../post/html.js';
import { folderOf } from '../project/folder.js';
import { readProject } from '../project/index.js';
import { parseRuby } from '../project/ruby/parser.js';
import { isVagrantfile } from '../project/text.js';
import { type Linted, lintReading } from './index.js';

const FILE = 'the post';
const MAX_LINES = 600;
const MAX_TRIES = 40;
/** What stands above `Vagrant.configure`: settings, scripts in here documents, and methods. */
const STARTS_RUBY = /^\s*(?:[$\w]+ *= *\S|require\b|def \w)/;

/** Reads the first whole Vagrantfile in a post as a project. Its lines keep their numbers in the post. */
export function lintPasted(post: string): Linted | undefined {
  if (!isVagrantfile(post)) return undefined;
  const rows = withoutTags(post.replace(/\r\n?/g, '\n'))
    .replaceAll(SOFT_BREAK, ' ')
    .split('\n')
    .map((row) => withoutQuoteMarks(plainCharacters(row)));
  const span = spanIn(rows);
  if (!span) return undefined;
  const lines = rows
    .slice(0, span.end)
    .map((text, index) => ({ text: index < span.start ? '' : text, at: { file: FILE, line: index + 1 } }));
  const reading = readProject(folderOf(FILE, lines), FILE);
  const linted = reading && lintReading(reading);
  const inPost = (finding: Finding): Finding => ({
    ...finding,
    evidence: finding.evidence.map(({ line, text }) => ({ line, text })),
  });
  return linted && { ...linted, findings: linted.findings.map(inPost) };
}

/** The lines around `Vagrant.configure` that are Ruby. */
function spanIn(rows: string[]): { start: number; end: number } | undefined {
  const isRuby = (start: number, end: number): boolean =>
    parseRuby(`${rows.slice(start, end).join('\n')}\n`).errors.length === 0;
  const middle = rows.findIndex(isVagrantfile);
  const where = (first: number, last: number, form: RegExp): number[] =>
    rows.slice(first, last).flatMap((row, index) => (form.test(row) ? [first + index] : []));
  const end = where(middle, middle + MAX_LINES, /^\s*end\b/)
    .slice(0, MAX_TRIES)
    .find((last) => isRuby(middle, last + 1));
  if (end === undefined) return undefined;
  const first = Math.max(0, middle - MAX_LINES, where(0, middle, /^\s*```/).at(-1) ?? 0);
  const start = where(first, middle, STARTS_RUBY)
    .slice(0, MAX_TRIES)
    .find((one) => isRuby(one, end + 1));
  return { start: start ?? middle, end: end + 1 };
}

/**
 * Adds the mistakes in a post's Vagrantfile to what its messages and symptoms show.
 * A Vagrantfile may have many, so one is likely only if it fits a symptom, or if the post shows nothing else.
 */
export function withPastedProject(post: string, findings: Finding[]): Finding[] {
  const mistakes = lintPasted(post)?.findings.filter(({ confidence }) => confidence !== 'note') ?? [];
  const asLikely = (one: Finding): Finding => (one.confidence === 'certain' ? { ...one, confidence: 'likely' } : one);
  if (findings.length === 0) return mistakes.map(asLikely);
  const firm = mistakes.filter(({ confidence }) => confidence !== 'possible');
  const confirmed = findings.flatMap((guess) => {
    const mistake = guess.confidence === 'possible' && firm.find(({ cause }) => cause === guess.cause);
    return mistake ? [asLikely({ ...mistake, evidence: [...mistake.evidence, ...guess.evidence] })] : [];
  });
  const others = firm
    .filter(({ cause }) => !findings.some((one) => [one, ...one.consequences].some((part) => part.cause === cause)))
    .map((mistake): Finding => ({ ...mistake, confidence: 'possible' }));
  const open = findings.filter(({ cause }) => !confirmed.some((one) => one.cause === cause));
  return [...open, ...confirmed, ...others].toSorted(
    (a, b) => CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence),
  );
}
