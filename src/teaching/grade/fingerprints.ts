import type { PlannedNode } from '../../config/plan/plan.js';
import { renderTemplate } from '../../util/template.js';
import type { ScenarioRunner } from '../scenarios/runner.js';

const CLUSTER = 'the cluster';
const CLUSTER_SETTINGS = `for namespace in kube-system kube-flannel; do
  ask -n $namespace get configmaps,daemonsets,deployments -o 'jsonpath={range .items[*]}{.data}{.spec.template}{end}'
done | sha256sum | cut -c -16`;

/** A hash of each node's settings, and a hash of the settings in the Kubernetes API. */
export async function takeFingerprints(runner: ScenarioRunner): Promise<Record<string, string>> {
  const { nodes } = runner.lab.plan;
  const take = async (key: string, node: PlannedNode, script: string): Promise<string[]> => {
    const { code, stdout } = await runner.attempt(node, script);
    // Two failed readings would have the same hash, and would look like unchanged settings.
    return [key, code === 0 ? stdout : ''];
  };
  const ofNode = renderTemplate('scenarios/fingerprint.sh', {});
  const readings = [take(CLUSTER, nodes[0], CLUSTER_SETTINGS), ...nodes.map((node) => take(node.name, node, ofNode))];
  return Object.fromEntries(await Promise.all(readings));
}

/**
 * The nodes that must reboot to show that the repair is permanent. A node that has its healthy settings again will
 * boot as it did before. Settings in the API affect all nodes in the same way, so one node is enough to test them.
 */
export async function nodesToReboot(runner: ScenarioRunner, healthy: Record<string, string>): Promise<PlannedNode[]> {
  const now = await takeFingerprints(runner);
  const differs = (key: string): boolean => !now[key] || now[key] !== healthy[key];
  return runner.lab.plan.nodes.filter(
    (node) => differs(node.name) || (node === runner.chosen.target && differs(CLUSTER)),
  );
}
