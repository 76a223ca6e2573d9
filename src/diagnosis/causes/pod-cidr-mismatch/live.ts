import { Range } from '../../../util/range.js';
import { AGENT_POD } from '../../facts/names.js';
import { RESTART_FLANNEL, runsFlannel, runsVxlan, VXLAN_CONF } from '../../facts/view/cni.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';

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
    const to = "Give the add-on kubeadm's pod range.";
    const { namespace = 'kube-flannel' } = cluster.pods(/^kube-flannel/)[0] ?? {};
    const edit = `kubectl -n ${namespace} get configmap kube-flannel-cfg -o yaml | sed 's#${written}#${right}#' | kubectl replace -f -`;
    return {
      confidence: 'certain',
      evidence: [
        vxlan?.saw(VXLAN_CONF, `POD_NETWORK=${written}`) ??
          fromApi(`flannel's net-conf.json has "Network": "${written}"`),
        fromApi(`${node.name}'s podCIDR is ${share}, a share of ${right}`),
        ...(vxlan?.quote('journal lab-vxlan', MESSAGE) ?? cluster.quoteLog(AGENT_POD, MESSAGE)),
      ],
      fix: vxlan
        ? [
            {
              on: vxlan.name,
              to,
              run: [`sed -i 's#^POD_NETWORK=.*#POD_NETWORK=${right}#' ${VXLAN_CONF}`, 'systemctl restart lab-vxlan'],
            },
          ]
        : [{ on: cluster.admin, to, run: [edit, RESTART_FLANNEL] }],
    };
  });
