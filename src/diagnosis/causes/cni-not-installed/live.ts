import { AGENT_POD } from '../../facts/names.js';
import { cniFiles, restartAgent, runsVxlan, VXLAN_CONF } from '../../facts/view/cni.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const UNINITIALIZED = /cni (config uninitialized|plugin not initialized)|No CNI configuration file/i;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.nodes, (node) => {
    const machine = cluster.machineOf(node);
    if (node.isReady || !UNINITIALIZED.test(node.message) || (machine && cniFiles(machine).length > 0))
      return undefined;
    const evidence = [
      fromApi(`${node.name} is NotReady: ${node.message}`),
      ...(machine ? [machine.saw('/etc/cni/net.d', 'the folder has no config')] : []),
    ];
    const pod = cluster.podOn(node.name, AGENT_POD);
    if (!pod && !(machine && runsVxlan(machine))) {
      return {
        // A pod network with pods on other nodes, or with none scheduled, is installed.
        confidence: machine && cluster.pods(AGENT_POD).length === 0 ? 'certain' : 'likely',
        evidence: [...evidence, fromApi('no pod network runs on that node')],
        fix: machine?.has(VXLAN_CONF) ? fix({ on: node.name }) : undefined,
      };
    }
    // A pod network that fails before it writes its file has a cause of its own.
    const isWorking = pod ? pod.isReady : machine?.network.tunnel && node.podRange;
    if (!machine || !isWorking) return undefined;
    return {
      confidence: 'likely',
      evidence,
      fix: fix({ on: pod ? cluster.admin : machine.name, restart: restartAgent(machine) }),
    };
  });
