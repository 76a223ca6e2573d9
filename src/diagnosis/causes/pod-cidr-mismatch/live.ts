import { Range } from '../../../util/range.js';
import { AGENT_POD } from '../../facts/names.js';
import { runsFlannel, runsVxlan, VXLAN_CONF } from '../../facts/view/cni.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const MESSAGE = /doesn't contain|does not contain/;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.nodes, (node) => {
    const machine = cluster.machineOf(node);
    const vxlan = machine && runsVxlan(machine) ? machine : undefined;
    const written =
      vxlan?.find(VXLAN_CONF, /^POD_NETWORK=["']?([\d./]+)/m) ??
      (runsFlannel(cluster) ? cluster.api?.flannelRange : '');
    const [own, share] = [written, node.podRange].map((range) => Range.parse(range ?? ''));
    if (!own || !share || own.contains(share)) return undefined;
    const right = cluster.podRange ?? '<pod-range>';
    const namespace = cluster.pods(/^kube-flannel/)[0]?.namespace;
    return {
      confidence: 'certain',
      evidence: [
        vxlan?.saw(VXLAN_CONF, `POD_NETWORK=${written}`) ??
          fromApi(`flannel's net-conf.json has "Network": "${written}"`),
        fromApi(`${node.name}'s podCIDR is ${share}, a part of ${right}`),
        ...(vxlan?.quote('journal lab-vxlan', MESSAGE) ?? cluster.quoteLog(AGENT_POD, MESSAGE)),
      ],
      fix: fix({ vxlanNode: vxlan?.name, admin: cluster.admin, namespace, wrong: written, right }),
    };
  });
