import { withConnections } from '../../cluster/lab/connections.js';
import { tryRefreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import { type Trace, tracePacket } from '../../cluster/trace/index.js';
import type { Context } from './context.js';
import { requireRunning } from './exercise.js';
import { type LabChoice, openLab } from './with-lab.js';

export interface TraceRequest extends LabChoice {
  from: string;
  to: string;
}

export async function traceInLab(request: TraceRequest, context: Context): Promise<Trace> {
  const lab = await openLab(request, context);
  return withConnections(lab, context.progress.log, async (connections) => {
    connections.connectAll();
    if (!(await tryRefreshKubeconfig(lab, connections))) await requireRunning(lab);
    return tracePacket(lab, connections, request.from, request.to);
  });
}
