import type { CheckResult } from '../../cluster/checks/check.js';
import { ExitCode } from '../../util/errors.js';
import { count, indent, printable, table } from '../../util/text.js';
import type { Result } from './result.js';
import { coloured, type Status } from './style.js';

const CELLS = { pass: 'ok', fail: 'FAIL', unknown: '?' };

export function checksResult(checks: CheckResult[]): Required<Result> {
  const having = (status: string): number => checks.filter((check) => check.status === status).length;
  const exitCode = having('fail') > 0 ? ExitCode.failed : having('unknown') > 0 ? ExitCode.hostLacks : ExitCode.fine;
  const [first] = checks;
  if (first && checks.every(({ status, detail }) => status === first.status && detail === first.detail)) {
    return { exitCode, json: { ok: exitCode === ExitCode.fine, checks }, text: `No check ran: ${first.detail}.` };
  }

  const matrix = checks.find((check) => check.matrix)?.matrix;
  const tally = Object.entries({ fail: 'failed', unknown: 'could not run', skipped: 'skipped' })
    .filter(([status]) => having(status) > 0)
    .map(([status, words]) => `, ${having(status)} ${words}`);
  const summary = `${having('pass')} of ${count(checks.length, 'check')} passed${tally.join('')}.`;
  const text = [statusLines(checks), matrix && drawMatrix(matrix), summary].filter(Boolean).join('\n\n');
  return { exitCode, json: { ok: exitCode === ExitCode.fine, checks }, text };
}

export function statusLines(checks: { id: string; status: Status; detail: string }[]): string {
  const lines = table(
    checks.map(({ status, id, detail }) => [status, id, printable(detail).replace(/\s+/g, ' ')]),
  ).split('\n');
  return checks.map(({ status }, index) => lines[index]?.replace(status, coloured(status, status))).join('\n');
}

function drawMatrix(matrix: NonNullable<CheckResult['matrix']>): string {
  const nodes = Object.keys(matrix);
  const rows = nodes.map((from) => [from, ...nodes.map((to) => CELLS[matrix[from]?.[to] ?? 'unknown'])]);
  const drawn = table([['from \\ to', ...nodes], ...rows]);
  return indent(
    drawn.replace(/\b(ok|FAIL)\b/g, (cell) => coloured(cell === 'ok' ? 'pass' : 'fail', cell)),
    2,
  );
}
