import { AGENT_POD } from '../../facts/names.js';
import { cniFiles, restartAgent, runsVxlan, VXLAN_CONF } from '../../facts/view/cni.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';

const UNINITIALIZED = /cni (config uninitialized|plugin not initialized)|No CNI configuration file/i;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.nodes, (node) => {
    const machine = cluster.machineOf(node);
    if (node.isReady || !UNINITIALIZED.test(node.message) || (machine && cniFiles(machine).length > 0))
      return undefined;
    const evidence = [
      fromApi(`${node.name} is NotReady: ${node.message}`),
      ...(machine ? [machine.saw('/etc/cni/net.d', 'it holds no configuration')] : []),
    ];
    const pod = cluster.podOn(node.name, AGENT_POD);
    if (!pod && !(machine && runsVxlan(machine))) {
      const start = { on: node.name, to: 'Start the pod network.', run: ['systemctl enable --now lab-vxlan'] };
      return {
        // An add-on with pods on other nodes, or with none scheduled, is installed.
        confidence: machine && cluster.pods(AGENT_POD).length === 0 ? 'certain' : 'likely',
        evidence: [...evidence, fromApi('no network add-on runs there')],
        fix: machine?.has(VXLAN_CONF) ? [start] : undefined,
      };
    }
    // An add-on that fails before it writes its file has a cause of its own.
    const isAtWork = pod ? pod.isReady : machine?.network.tunnel && node.podRange;
    if (!machine || !isAtWork) return undefined;
    const to = 'Restart the add-on, which writes the file when it starts.';
    return {
      confidence: 'likely',
      evidence,
      fix: [{ on: pod ? cluster.admin : machine.name, to, run: [restartAgent(machine)] }],
    };
  });
