import { examineLab } from '../actions/diagnose.js';
import { briefingOn, giveHint } from '../actions/exercise.js';
import { allRecords, currentAttempt } from '../class/record.js';
import { tallyDiagnosis } from '../class/tally.js';
import { diagnose, isWell } from '../diagnose/index.js';
import { withConnections } from '../lab/connections.js';
import { Lab } from '../lab/lab.js';
import { withLabLock } from '../lab/state.js';
import { drawPicture } from '../picture/svg.js';
import { renderTemplate } from '../render/template.js';
import { silentProgress } from '../support/progress.js';
import { type Trace, tracePacket } from '../trace/index.js';
import type { Actions } from './server.js';
import type { Glance, Watch } from './watch.js';

const CELLS = { pass: '✓ ok', fail: '✗ FAIL', unknown: '? unknown' };

export function pageActions(name: string, watch: Watch): Actions {
  let [latest, underWay]: [Glance?, Promise<Glance>?] = [];
  // A trace is drawn only for as long as its cell says the same.
  let drawn: { trace: Trace; from: string; to: string } | undefined;

  /** Several windows share one look. */
  async function look(): Promise<Glance> {
    underWay ??= watch.look().finally(() => {
      underWay = undefined;
    });
    const [before, now] = [latest, await underWay];
    const cellOf = (glance?: Glance): string | undefined => drawn && glance?.matrix[drawn.from]?.[drawn.to];
    const agrees = (cellOf(now) === 'pass') === (drawn?.trace.outcome === 'connected');
    if (cellOf(before) !== cellOf(now) && !agrees) drawn = undefined;
    latest = now;
    return now;
  }

  async function parts(glance: Glance): Promise<Record<string, string>> {
    const { trace } = drawn ?? {};
    return {
      picture: drawPicture(glance.picture, trace?.hops),
      matrix: matrixPart(glance),
      trace: renderTemplate('pages/ui-trace.html', {
        trace: trace ? { ...trace, hops: trace.hops.map(hopRow) } : false,
      }),
      exercise: await exercisePart(glance.lab),
    };
  }

  return {
    look: async () => parts(await look()),
    async trace(query) {
      const lab = await Lab.open(name);
      const [from, to] = [query.get('from') ?? '', query.get('to') ?? ''];
      const trace = await withConnections(lab, silentProgress.log, (connections) =>
        tracePacket(lab, connections, `probe/${from}`, `probe/${to}`),
      );
      drawn = { trace, from, to };
      return parts(latest ?? (await look()));
    },
    async hint() {
      const lab = await Lab.open(name);
      await withLabLock(name, silentProgress, () => giveHint(lab));
      return { exercise: await exercisePart(lab) };
    },
    async diagnose() {
      const lab = await Lab.open(name);
      const diagnosis = diagnose(await examineLab(lab, silentProgress));
      await tallyDiagnosis(lab);
      const lines = (items: { source?: string; text: string }[]): string[] =>
        items.map(({ source, text }) => (source ? `${source}: ${text}` : text));
      const data = {
        time: new Date().toLocaleTimeString(),
        isWell: isWell(diagnosis),
        findings: diagnosis.findings.map((finding) => ({ ...finding, evidence: lines(finding.evidence) })),
        unexplained: lines([...diagnosis.unexplained, ...diagnosis.unseen]),
      };
      return { findings: renderTemplate('pages/ui-findings.html', data) };
    },
  };
}

function matrixPart({ picture, matrix, apiAnswers }: Glance): string {
  const names = picture.nodes.map((node) => node.name);
  const rows = names.map((from) => ({
    from,
    cells: names.map((to) => {
      const status = matrix[from]?.[to] ?? 'unknown';
      return { to, status, text: CELLS[status] };
    }),
  }));
  const works = rows.flatMap(({ cells }) => cells).filter(({ status }) => status === 'pass').length;
  return renderTemplate('pages/ui-matrix.html', { names, rows, works, all: names.length ** 2, apiAnswers });
}

function hopRow(hop: Trace['hops'][number], index: number): object {
  const { kind, direction, device, isLastSeen = false } = hop;
  return {
    ...hop,
    number: index + 1,
    kind: kind === 'nic' ? 'NIC' : kind,
    where: [direction, device].filter(Boolean).join(' '),
    isLastSeen,
  };
}

async function exercisePart(lab: Lab): Promise<string> {
  const record = (await allRecords()).find((one) => currentAttempt(one)?.lab === lab.name);
  const title = record?.result.course.exercises.find(({ id }) => id === record.current)?.title ?? 'Exercise';
  return renderTemplate('pages/ui-exercise.html', { title, briefing: (await briefingOn(lab)) ?? false });
}
