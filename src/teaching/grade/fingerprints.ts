import type { PlannedNode } from '../../config/plan/plan.js';
import { renderTemplate } from '../../util/template.js';
import type { ScenarioRunner } from '../scenarios/runner.js';

const CLUSTER = 'the cluster';
const CLUSTER_SETTINGS = `for namespace in kube-system kube-flannel; do
  ask -n $namespace get configmaps,daemonsets,deployments -o 'jsonpath={range .items[*]}{.data}{.spec.template}{end}'
done | sha256sum | cut -c -16`;

/** One for the settings of each node, and one for those that the API holds. */
export async function takeFingerprints(runner: ScenarioRunner): Promise<Record<string, string>> {
  const { nodes } = runner.lab.plan;
  const take = async (key: string, node: PlannedNode, script: string): Promise<string[]> => {
    const { code, stdout } = await runner.attempt(node, script);
    // Two readings that failed would have the same hash, and pass for unchanged settings.
    return [key, code === 0 ? stdout : ''];
  };
  const ofNode = renderTemplate('scenarios/fingerprint.sh', {});
  return Object.fromEntries(
    await Promise.all([
      take(CLUSTER, nodes[0], CLUSTER_SETTINGS),
      ...nodes.map((node) => take(node.name, node, ofNode)),
    ]),
  );
}

/**
 * The nodes of which only a reboot can show that the repair lasts. One whose settings are again what they were
 * while it was healthy will boot as it did then. Settings in the API reach every node alike, so one stands for all.
 */
export async function nodesToReboot(runner: ScenarioRunner, healthy: Record<string, string>): Promise<PlannedNode[]> {
  const now = await takeFingerprints(runner);
  const differs = (key: string): boolean => !now[key] || now[key] !== healthy[key];
  return runner.lab.plan.nodes.filter(
    (node) => differs(node.name) || (node === runner.chosen.target && differs(CLUSTER)),
  );
}
