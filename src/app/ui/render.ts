import type { Trace } from '../../cluster/trace/index.js';
import type { Evidence } from '../../diagnosis/causes/finding.js';
import { type Diagnosis, isHealthy } from '../../diagnosis/diagnose/index.js';
import { renderTemplate } from '../../util/template.js';
import { columnsFor, layOut } from '../picture/layout.js';
import { drawnLeg } from '../picture/path.js';
import type { Picture } from '../picture/picture.js';
import { drawPicture } from '../picture/svg.js';
import type { Parts } from './http.js';
import { noticeOf } from './notice.js';
import type { Answer, View } from './session.js';
import { textToHtml } from './text.js';

export interface Screen {
  /** In sixteenths of the page's font size. In these units, a picture at its own size has text of that font size. */
  width: number;
  /** Render what the page must show when the server no longer answers. */
  isSilent?: boolean;
}

const CELLS = { pass: '✓ ok', fail: '✗ FAIL', unknown: '?' };
// As in the page's style sheet.
const [PAGE_MARGINS, SIDE_COLUMN] = [24, 416];
// A picture may shrink this far before its nodes wrap into rows.
const MIN_SCALE = 0.85;

/** The parts of the page. Every value is escaped. */
export function renderParts(view: View, screen: Screen): Parts {
  const part = partRenderer(view, screen);
  return {
    ...renderNetwork(view, screen),
    notice: textToHtml(noticeOf(view, screen.isSilent ?? false) ?? ''),
    exercise: part('exercise', exerciseData(view)),
    findings: part('findings', answerData(view.diagnosis, diagnosisData)),
  };
}

/** The parts that show what the network does. None of them names a cause. */
export function renderNetwork(view: View, screen: Screen): Parts {
  const part = partRenderer(view, screen);
  return {
    caption: textToHtml(view.reading.picture?.caption ?? ''),
    picture: picturePart(view, screen.width - PAGE_MARGINS),
    matrix: part('matrix', matrixData(view)),
    trace: part('trace', { cell: view.trace?.cell ?? false, ...answerData(view.trace, traceData) }),
  };
}

function partRenderer({ reading }: View, { isSilent }: Screen): (name: string, data: object) => string {
  const canAsk = !isSilent && reading.power === 'running';
  return (name, data) => renderTemplate(`pages/ui-${name}.html`, { ...data, canAsk });
}

function picturePart({ reading, isLive, trace, diagnosis }: View, width: number): string {
  if (!reading.picture) return '';
  const { nodes } = reading.picture;
  const picture: Picture = {
    ...reading.picture,
    nodes: isLive ? nodes : nodes.map((node) => ({ ...node, status: 'unknown' })),
  };
  const columns = columnsFor(picture, width / MIN_SCALE);
  const hops = trace?.state === 'current' ? trace.value.hops : [];
  const hasResults = trace !== undefined || diagnosis !== undefined || Boolean(reading.exercise?.hints.length);
  const isWide = layOut(picture).width * MIN_SCALE > width - SIDE_COLUMN;
  return renderTemplate('pages/ui-picture.html', {
    // The style sheet arranges a large screen around the picture.
    size: isWide ? 'wide' : hasResults ? 'normal' : 'large',
    isWrapped: columns < nodes.length,
    isFaded: !isLive || reading.power !== 'running',
    svg: drawPicture(picture, { hops, columns, isStandalone: false }),
  });
}

function matrixData({ reading, isLive, trace }: View): object {
  const names = reading.picture?.nodes.map(({ name }) => name) ?? [];
  const traced = trace?.state === 'old' ? undefined : trace?.cell;
  const rows = names.map((from) => ({
    from,
    cells: names.map((to) => {
      const status = (isLive && reading.matrix[from]?.[to]) || 'unknown';
      const label = `${from} to ${to}: ${CELLS[status]}${status === 'unknown' ? ' unknown' : ''}`;
      return { to, status, text: CELLS[status], label, isTraced: traced?.from === from && traced.to === to };
    }),
  }));
  const cells = rows.flatMap((row) => row.cells);
  const [works, unknown] = ['pass', 'unknown'].map((wanted) => cells.filter(({ status }) => status === wanted).length);
  const known = `${works} of ${cells.length} work${unknown ? `, ${unknown} unknown` : ''}`;
  return { names, rows, summary: unknown === cells.length ? 'unknown' : known };
}

function answerData<T>(answer: Answer<T> | undefined, dataOf: (value: T) => object): object {
  return {
    state: answer?.state ?? 'none',
    click: answer?.click ?? 0,
    error: answer?.state === 'failed' && textToHtml(answer.error),
    result: answer !== undefined &&
      'value' in answer && { ...dataOf(answer.value), time: new Date(answer.time).toLocaleTimeString('en-GB') },
  };
}

function traceData({ from, to, summary, hops, unseen }: Trace): object {
  const rows = hops.map((hop, index) => ({
    ...hop,
    number: index + 1,
    where: [hop.kind === 'nic' ? 'NIC' : hop.kind, hop.direction, hop.device].filter(Boolean).join(' '),
    isLastSeen: hop.isLastSeen ?? false,
  }));
  const legs = (['request', 'answer'] as const)
    .map((leg) => ({ leg, isDrawn: leg === drawnLeg(hops), hops: rows.filter((row) => row.leg === leg) }))
    .filter((leg) => leg.hops.length > 0);
  return { from, to, summary, legs, unseen, isBetweenNodes: from.startsWith('node ') };
}

function diagnosisData(diagnosis: Diagnosis): object {
  const lines = (items: Evidence[]): string[] =>
    items.map(({ source, text }) => (source ? `${source}: ${text}` : text));
  return {
    isHealthy: isHealthy(diagnosis),
    findings: diagnosis.findings.map((finding) => ({
      ...finding,
      chain: finding.chain.map(textToHtml),
      evidence: lines(finding.evidence),
    })),
    unexplained: lines(diagnosis.unexplained),
    unseen: lines(diagnosis.unseen),
  };
}

function exerciseData({ reading: { exercise, power }, repair, hint }: View): object {
  return {
    ...answerData(hint, () => ({})),
    isKnown: power === 'running' || power === 'halted',
    repair: repair ?? 'none',
    exercise: exercise !== undefined && {
      ...exercise,
      posts: exercise.posts.map(textToHtml),
      hints: exercise.hints.map(textToHtml),
    },
  };
}
