import { ADMIN_CONF } from '../../../config/node-paths.js';
import { userKubeconfig } from '../../facts/view/certificates.js';
import { copyAdminConf } from '../live-fixes.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) =>
  // One control plane to type kubectl on is enough.
  onEach(cluster.controlPlanes.slice(0, 1), (machine) => {
    const file = userKubeconfig(machine);
    const setsVariable = Object.values(machine.facts.readings).some((text) => /^\s*(export )?KUBECONFIG=/m.test(text));
    if (!machine.has(ADMIN_CONF) || !machine.read('home') || machine.read(file).includes('server:') || setsVariable)
      return undefined;
    return {
      confidence: machine.has('/root/.kube/config') ? 'note' : 'certain',
      evidence: [
        machine.saw(
          file,
          `${machine.has(file) ? 'it names no server' : 'there is no such file'}, and no profile sets KUBECONFIG`,
        ),
      ],
      fix: [copyAdminConf(machine)],
    };
  }) ?? fromApiError(cluster, /localhost:8080/);
