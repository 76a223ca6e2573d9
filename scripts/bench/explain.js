// Measures `lab explain`: its start, a large log, and how its time grows on inputs made to be slow.
// node scripts/bench/explain.js [--random N] [--megabytes N]
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { explain } from '../../dist/diagnosis/explain/index.js';
import { noise, OPENINGS, TEXTS } from '../../test/diagnosis/explain/noise.js';
import { POSTS } from '../../test/diagnosis/explain/score.js';

const { values } = parseArgs({
  options: { random: { type: 'string', default: '40' }, megabytes: { type: 'string', default: '20' } },
});
const [SMALL, LARGE] = [50_000, 400_000];

/** Processor time, which other programs on the machine disturb less than they do the clock. */
function milliseconds(unit, size) {
  const text = unit.repeat(Math.ceil(size / unit.length));
  const before = process.cpuUsage();
  explain(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function fastestRun(...words) {
  const times = Array.from({ length: 10 }, () => {
    const start = performance.now();
    execFileSync(process.execPath, words);
    return performance.now() - start;
  });
  return Math.round(Math.min(...times));
}

const lab = path.join(import.meta.dirname, '../../bin/lab.cjs');
console.log(`bare node:       ${fastestRun('-e', '0')} ms`);
console.log(`lab --version:   ${fastestRun(lab, '--version')} ms`);
console.log(`lab explain:     ${fastestRun(lab, 'explain', path.join(POSTS, 'first/29.txt'))} ms`);
console.log(`with similarity: ${fastestRun(lab, 'explain', path.join(POSTS, 'round-4/54.txt'))} ms`);
// Each line is unlike the others, so that none is skipped as a repeat.
const word = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
const varied = (copies) =>
  Array.from({ length: copies }, (_, copy) =>
    TEXTS.slice(0, 40)
      .join('\n')
      .replaceAll('\n', ` ${word(copy)}\n`),
  ).join('\n');
explain(varied(1));
for (const text of [1, 10, 100].map(varied)) {
  console.log(
    `${Math.round(text.length / 1000)} kB of lines that differ: ${Math.round(milliseconds(text, text.length))} ms`,
  );
}
console.log(
  `${values.megabytes} MB of reports: ${Math.round(milliseconds(TEXTS.join('\n'), values.megabytes * 1e6))} ms`,
);

const units = [...OPENINGS, ...fc.sample(noise, { seed: 1, numRuns: Number(values.random) }).filter(Boolean)];
const results = units.map((unit) => {
  const [small, large] = [milliseconds(unit, SMALL), milliseconds(unit, LARGE)];
  return { unit, secondsPerMegabyte: large / (LARGE / 1000), growth: large / small };
});
console.log(
  `${units.length} repeated inputs at two sizes. Linear time grows ${LARGE / SMALL}-fold, quadratic ${(LARGE / SMALL) ** 2}-fold.`,
);
for (const measure of ['growth', 'secondsPerMegabyte']) {
  for (const worst of results.toSorted((a, b) => b[measure] - a[measure]).slice(0, 5)) {
    console.log(`  ${measure} ${worst[measure].toFixed(1)}: ${JSON.stringify(worst.unit.slice(0, 50))}`);
  }
}
