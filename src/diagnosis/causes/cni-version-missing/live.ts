import type { Cluster } from '../../facts/view/cluster.js';
import { type CniConfig, cniConfigs, RESTART_FLANNEL, runsFlannel, runsVxlan } from '../../facts/view/cni.js';
import type { Machine } from '../../facts/view/machine.js';
import type { Step } from '../finding.js';
import { fromStuckPod, type LiveRule, onEach } from '../live-rule.js';

const MESSAGE = /invalid cniVersion|does not support config version|incompatible CNI versions/;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const [config] = cniConfigs(machine);
    const fault = config && faultOf(config, machine);
    if (!fault) return undefined;
    const complaints = ['kubelet', 'containerd'].flatMap((unit) => machine.quote(`journal ${unit}`, MESSAGE));
    // Today's runtimes do without the field, and a complaint on a Ready node may be an old one.
    const ifAbsent = complaints.length === 0 ? 'note' : cluster.nodeOf(machine)?.isReady ? 'possible' : 'certain';
    return {
      confidence: config.version === undefined ? ifAbsent : 'certain',
      evidence: [machine.saw(config.file, fault), ...complaints.slice(-1)],
      fix: fixOn(machine, config, cluster),
    };
  }) ?? fromStuckPod(cluster, MESSAGE);

function faultOf({ version, plugins }: CniConfig, machine: Machine): string | undefined {
  if (version === undefined) return 'it has no cniVersion';
  if (typeof version !== 'string') return `its cniVersion is ${JSON.stringify(version)}, and not text in quotes`;
  const tooOld = plugins.find((plugin) => {
    const known = machine.find(`cni-versions ${plugin}`, /"supportedVersions":\[(.*?)\]/);
    return known && !known.includes(`"${version}"`);
  });
  return tooOld && `its cniVersion is "${version}", which the ${tooOld} plugin does not know`;
}

function fixOn(machine: Machine, { file }: CniConfig, cluster: Cluster): Step[] {
  const edit = (target: string): string =>
    `sed -i -E '/"cniVersion"/d; s/^\\{$/{\\n  "cniVersion": "0.3.1",/' ${target}`;
  const to = 'Write "cniVersion": "0.3.1" where the file comes from, or the next start brings the fault back.';
  if (runsVxlan(machine))
    return [{ on: machine.name, to, run: [edit('/opt/lab/lab-vxlan'), 'systemctl restart lab-vxlan'] }];
  if (!runsFlannel(cluster)) return [{ on: machine.name, to, run: [edit(file)] }];
  return [{ on: cluster.admin, to, run: ['kubectl -n kube-flannel edit configmap kube-flannel-cfg', RESTART_FLANNEL] }];
}
