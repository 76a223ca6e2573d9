import type { Hop } from '../../../cluster/trace/hops.js';
import type { Trace } from '../../../cluster/trace/index.js';
import { ExitCode } from '../../../util/errors.js';
import { indent, printable, table } from '../../../util/text.js';
import { type TraceRequest, traceInLab } from '../../actions/trace.js';
import { contextFrom } from '../context.js';
import type { Result } from '../result.js';

export async function trace(args: TraceRequest): Promise<Result> {
  const traced = await traceInLab(args, contextFrom());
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
