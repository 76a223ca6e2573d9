import { withConnections } from '../../../cluster/lab/connections.js';
import { tryRefreshKubeconfig } from '../../../cluster/lab/kubeconfig.js';
import type { Hop } from '../../../cluster/trace/hops.js';
import { type Trace, tracePacket } from '../../../cluster/trace/index.js';
import { ExitCode } from '../../../util/errors.js';
import { indent, printable, table } from '../../../util/text.js';
import { requireRunning } from '../../actions/exercise.js';
import type { Arguments } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { openLab } from '../with-lab.js';

export async function trace(args: Arguments): Promise<Result> {
  const lab = await openLab(args);
  const traced = await withConnections(lab, new Reporter().log, async (connections) => {
    for (const { name } of lab.plan.nodes) connections.to(name).catch(() => {});
    if (!(await tryRefreshKubeconfig(lab, connections))) await requireRunning(lab);
    return tracePacket(lab, connections, args.from ?? '', args.to ?? '');
  });
  const ok = traced.outcome === 'connected';
  return {
    exitCode: ok ? ExitCode.fine : ExitCode.failed,
    json: { ok, ...traced },
    text: printable(showTrace(traced)),
  };
}

function showTrace({ from, to, dialled, hops, summary, unseen }: Trace): string {
  const lines = table(
    hops.map((hop, index) => [
      String(index + 1).padStart(2),
      hop.node,
      hop.kind === 'nic' ? 'NIC' : hop.kind,
      [hop.direction, hop.device].filter(Boolean).join(' '),
      `${hop.detail}${hop.isLastSeen ? '   <-- LAST SEEN' : ''}`,
    ]),
  ).split('\n');
  const leg = (name: Hop['leg'], heading: string): string => {
    const own = lines.filter((_, index) => hops[index]?.leg === name);
    return own.length > 0 ? `${heading}\n${indent(own.join('\n'), 2)}` : '';
  };
  const parts = [
    `From ${from} to ${to}, at ${dialled}.`,
    leg('request', 'The request'),
    leg('answer', 'The answer'),
    unseen.map(({ node, reason }) => `Not watched: ${node}, because ${reason}.`).join('\n'),
    summary,
  ];
  return parts.filter(Boolean).join('\n\n');
}
