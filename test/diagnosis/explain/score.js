import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { explain } from '../../../dist/diagnosis/explain/index.js';

export const POSTS = fileURLToPath(new URL('../../fixtures/posts', import.meta.url));

/** The reports that a folder's index.json lists, each with its text. */
export function reportsIn(folder) {
  const read = (file) => readFileSync(path.resolve(POSTS, folder, file), 'utf8');
  return JSON.parse(read('index.json')).map((report) => ({ ...report, text: read(report.file) }));
}

export const kindOf = ({ cause, decisive }) => (cause === 'none' ? 'none' : decisive ? 'decisive' : 'undecided');

/** A decisive report needs its cause first, an undecided one among the first three, and one with none nothing firm. */
export function score(report) {
  const { findings } = explain(report.text);
  const isRight = ({ cause }) => [report.cause, ...(report.also_acceptable ?? [])].includes(cause);
  const passes = {
    decisive: findings.slice(0, 1).some(isRight),
    undecided: findings.slice(0, 3).some(isRight),
    none: findings.every(({ confidence }) => confidence === 'possible' || confidence === 'note'),
  };
  return {
    passes: passes[kindOf(report)],
    isFirst: passes.decisive,
    isFalselyCertain: findings.some((finding) => finding.confidence === 'certain' && !isRight(finding)),
    found: findings.map(({ cause, confidence }) => `${cause} (${confidence})`).join(', ') || 'nothing',
  };
}
