import type { CheckResult } from '../../cluster/checks/check.js';
import { withConnections } from '../../cluster/lab/connections.js';
import { tryRefreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { diagnose } from '../../diagnosis/diagnose/index.js';
import { collectLabFacts } from '../../diagnosis/diagnose/lab-facts.js';
import type { Facts } from '../../diagnosis/facts/facts.js';
import type { Progress } from '../../util/progress.js';
import { requireRunning } from './exercise.js';

/** `checks` are those that are being made anyway, if any. */
export function examineLab(lab: Lab, progress: Progress, checks?: Promise<CheckResult[]>): Promise<Facts> {
  return progress.step('Collect facts', () =>
    withConnections(lab, progress.log, async (connections) => {
      connections.connectAll();
      await tryRefreshKubeconfig(lab, connections);
      let facts = await collectLabFacts(lab, connections, checks);
      // Timeouts without a cause may be those of a host that has got busy.
      const { unexplained, unseen } = diagnose(facts);
      if (!checks && unexplained.length + unseen.length > 0 && (await connections.adaptToSlowness()))
        facts = await collectLabFacts(lab, connections);
      if (facts.machines.every(({ error }) => error)) await requireRunning(lab);
      return facts;
    }),
  );
}
