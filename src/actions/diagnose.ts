import type { CheckResult } from '../checks/check.js';
import { diagnose } from '../diagnose/index.js';
import { collectLabFacts } from '../diagnose/lab-facts.js';
import type { Facts } from '../facts/facts.js';
import { withConnections } from '../lab/connections.js';
import { refreshFromFront } from '../lab/kubeconfig.js';
import type { Lab } from '../lab/lab.js';
import type { Progress } from '../support/progress.js';
import { requireRunning } from './exercise.js';

/** `checks` are those that are being made anyway, if any. */
export function examineLab(lab: Lab, progress: Progress, checks?: Promise<CheckResult[]>): Promise<Facts> {
  return progress.step('Collect facts', () =>
    withConnections(lab, progress.log, async (connections) => {
      connections.dialAll();
      await refreshFromFront(lab, connections);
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
