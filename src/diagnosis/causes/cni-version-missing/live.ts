import { type CniConfig, cniConfigs, runsFlannel, runsVxlan } from '../../facts/view/cni.js';
import type { Machine } from '../../facts/view/machine.js';
import { fromStuckPod, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const MESSAGE = /invalid cniVersion|does not support config version|incompatible CNI versions/;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const [config] = cniConfigs(machine);
    const fault = config && faultOf(config, machine);
    if (!fault) return undefined;
    const logged = ['kubelet', 'containerd'].flatMap((unit) => machine.quote(`journal ${unit}`, MESSAGE));
    // Current runtimes do not need the field, and an error on a Ready node may be old.
    const ifAbsent = logged.length === 0 ? 'note' : cluster.nodeOf(machine)?.isReady ? 'possible' : 'certain';
    return {
      confidence: config.version === undefined ? ifAbsent : 'certain',
      evidence: [machine.saw(config.file, fault), ...logged.slice(-1)],
      fix: fix({
        node: machine.name,
        admin: cluster.admin,
        isVxlan: runsVxlan(machine),
        file: runsFlannel(cluster) ? '' : config.file,
      }),
    };
  }) ?? fromStuckPod(cluster, MESSAGE);

function faultOf({ version, plugins }: CniConfig, machine: Machine): string | undefined {
  if (version === undefined) return 'it has no cniVersion';
  if (typeof version !== 'string')
    return `its cniVersion is ${JSON.stringify(version)}, which is not a string in quotes`;
  const tooOld = plugins.find((plugin) => {
    const known = machine.find(`cni-versions ${plugin}`, /"supportedVersions":\[(.*?)\]/);
    return known && !known.includes(`"${version}"`);
  });
  return tooOld && `its cniVersion is "${version}", which the ${tooOld} plugin does not support`;
}
