import { ADMIN_CONF } from '../../../config/node-paths.js';
import { userKubeconfig } from '../../facts/view/certificates.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';
import { copyAdminConf } from '../steps.js';

export const inCluster: LiveRule = (cluster) =>
  // kubectl needs to work on only one control plane.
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
          `${machine.has(file) ? 'the file has no server' : 'the file does not exist'}, and no profile sets KUBECONFIG`,
        ),
      ],
      fix: copyAdminConf({ node: machine.name, home: machine.read('home') }),
    };
  }) ?? fromApiError(cluster, /localhost:8080/);
