import type { CheckResult } from '../../cluster/checks/check.js';
import { describeOutages, recentOutages } from '../../cluster/checks/outage.js';
import { withConnections } from '../../cluster/lab/connections.js';
import { tryRefreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { collectForeignFacts, type ForeignCluster } from '../../diagnosis/diagnose/foreign.js';
import { diagnose } from '../../diagnosis/diagnose/index.js';
import { collectLabFacts } from '../../diagnosis/diagnose/lab-facts.js';
import type { Facts } from '../../diagnosis/facts/facts.js';
import { readSavedFacts } from '../../diagnosis/facts/saved.js';
import { tallyDiagnosis } from '../../teaching/class/tally.js';
import { badInput } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import type { Context } from './context.js';
import { requireRunning } from './exercise.js';
import { type LabChoice, openLab } from './with-lab.js';

/** Names a lab, a file of saved facts, or a cluster that lab did not create. */
export type FactsRequest = LabChoice & ForeignCluster & { facts?: string };

export async function collectFacts(request: FactsRequest, context: Context): Promise<Facts> {
  const hasNodes = (request.sshConfig ?? request.vagrant) !== undefined;
  const isForeign = hasNodes || request.kubeconfig !== undefined;
  if ([request.lab !== undefined, request.facts !== undefined, isForeign].filter(Boolean).length > 1) {
    throw badInput(
      'lab can diagnose only one cluster at a time.',
      'Use a lab, or --facts, or the options for another cluster (--kubeconfig, --ssh-config, --vagrant).',
    );
  }
  if (!hasNodes && (request.host || (request.probes && isForeign))) {
    throw badInput(
      `--${request.host ? 'host' : 'probes'} needs SSH access to the nodes.`,
      'Add --ssh-config or --vagrant.',
    );
  }
  if (request.facts !== undefined) return readSavedFacts(request.facts);
  if (isForeign)
    return context.progress.step('Collect facts', () => collectForeignFacts(request, context.timeoutScale));
  const lab = await openLab(request, context);
  const facts = await examineLab(lab, context.progress);
  await tallyDiagnosis(lab);
  return facts;
}

/** Pass `checks` if they are already running. */
export function examineLab(lab: Lab, progress: Progress, checks?: Promise<CheckResult[]>): Promise<Facts> {
  return progress.step('Collect facts', () =>
    withConnections(lab, progress.log, async (connections) => {
      connections.connectAll();
      await tryRefreshKubeconfig(lab, connections);
      let facts = await collectLabFacts(lab, connections, checks);
      // A busy host can cause timeouts, so measure its speed and retry.
      const { unexplained, unseen } = diagnose(facts);
      if (!checks && unexplained.length + unseen.length > 0 && (await connections.adaptToSlowness()))
        facts = await collectLabFacts(lab, connections);
      const outages = !checks && unexplained.length > 0 ? await recentOutages(lab, connections) : [];
      if (outages.length > 0) progress.say(describeOutages(outages));
      if (facts.machines.every(({ error }) => error)) await requireRunning(lab);
      return facts;
    }),
  );
}
