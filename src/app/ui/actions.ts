import { PROBE_NAMESPACE, PROBE_PORT } from '../../cluster/checks/probes.js';
import { withConnections } from '../../cluster/lab/connections.js';
import { Lab } from '../../cluster/lab/lab.js';
import { withLabLock } from '../../cluster/lab/state.js';
import { findReceiver, findSender } from '../../cluster/trace/ends.js';
import { type Ends, traceBetween } from '../../cluster/trace/index.js';
import { diagnose } from '../../diagnosis/diagnose/index.js';
import { tallyDiagnosis } from '../../teaching/class/tally.js';
import type { Context } from '../actions/context.js';
import { examineLab } from '../actions/diagnose.js';
import { giveHint, requireRunning } from '../actions/exercise.js';
import type { LabReader } from './reader.js';
import type { Cell, LabActions } from './session.js';

export function labActions(name: string, reader: LabReader, context: Context): LabActions {
  const open = (): Promise<Lab> => Lab.open(name, context);
  return {
    async trace(cell) {
      const lab = await open();
      await requireRunning(lab);
      const ends = endsOf(cell, lab, reader);
      return withConnections(lab, context.progress.log, (connections) => traceBetween(lab, connections, ends));
    },
    diagnose: async () => diagnose(await examineLab(await open(), context.progress)),
    countDiagnosis: async () => tallyDiagnosis(await open()),
    async hint() {
      await withLabLock(name, context.progress, async () => giveHint(await open()));
    },
  };
}

/** The pods that the cell tests, so no API server is needed. If one of them is not known, the two nodes. */
function endsOf({ from, to }: Cell, { plan }: Lab, reader: LabReader): Ends {
  const [source, target] = [reader.probeOn(from), reader.probeOn(to)];
  if (!source || !target)
    return { sender: findSender(from, plan.nodes), receiver: findReceiver(to, plan.nodes), nameOf: () => undefined };
  const labelOf = ({ pod }: { pod: string }): string => `pod ${PROBE_NAMESPACE}/${pod}`;
  return {
    sender: { label: labelOf(source), node: from, container: source.container },
    receiver: { label: labelOf(target), address: target.address, port: PROBE_PORT, backends: [] },
    nameOf: (address) => [source, target].filter((probe) => probe.address === address).map(labelOf)[0],
  };
}
