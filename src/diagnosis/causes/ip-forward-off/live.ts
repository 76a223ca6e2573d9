import { type LiveRule, onEach } from '../live-rule.js';
import { turnedOffIn } from '../sysctl.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    const { bridge, tunnel } = machine.network;
    const paths = [
      ['net', 'ipv4', 'ip_forward'],
      ...[bridge, tunnel, cluster.linkOf(machine)?.nic].flatMap((nic) =>
        nic ? [['net', 'ipv4', 'conf', nic.name, 'forwarding']] : [],
      ),
    ];
    const off = paths.find((path) => machine.sysctl(path.join('/')) === '0');
    if (!off) return undefined;
    // In a key, sysctl writes the dot of flannel.1 as a slash.
    const key = off.map((part) => part.replaceAll('.', '/')).join('.');
    const { evidence, files } = turnedOffIn(machine, key);
    return {
      confidence: machine.hasJoined ? 'certain' : 'possible',
      evidence: [machine.saw('sysctl', `${key} = 0`), ...evidence],
      fix: fix({ node: machine.name, key, files }),
    };
  });
