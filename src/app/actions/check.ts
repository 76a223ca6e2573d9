import type { CheckResult } from '../../cluster/checks/check.js';
import { checkCluster, ROUND_SECONDS, withoutApi } from '../../cluster/checks/index.js';
import { withConnections } from '../../cluster/lab/connections.js';
import { tryRefreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab } from '../../cluster/lab/lab.js';
import type { Progress } from '../../util/progress.js';

export function checkLab(lab: Lab, progress: Progress, onFirstFailure?: () => void): Promise<CheckResult[]> {
  return withConnections(lab, progress.log, async (connections) => {
    connections.connectAll();
    // Asking Vagrant takes seconds, so the provider is asked only when cp1 does not answer.
    if (!(await tryRefreshKubeconfig(lab, connections)) && !(await lab.isRunning())) {
      return withoutApi(lab.plan, 'unknown', `${lab.name} is not running; \`lab up ${lab.name}\` starts it`);
    }
    return progress.step('Check the cluster', (note) =>
      checkCluster(lab, connections, { seconds: ROUND_SECONDS, note, onFirstFailure }),
    );
  });
}
