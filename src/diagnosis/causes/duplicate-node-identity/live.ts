import { listOf } from '../../../util/text.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { RESET_NODE } from '../rebuild.js';

const MAX_NAMES = 6;

export const inCluster: LiveRule = (cluster) => {
  const twinsByName = twinsBy(cluster.machines, ({ nodeName }) => nodeName);
  const twinsById = twinsBy(cluster.machines, (machine) => machine.read('machine-id'));
  return onEach(cluster.machines, (machine) => {
    const [sameName, sameId] = [twinsByName(machine), twinsById(machine)];
    const ofId = sameId.length > 0 ? [machine.saw('/etc/machine-id', `it is the same as on ${listOf(sameId)}`)] : [];
    if (sameName.length === 0) return ofId.length > 0 ? { confidence: 'note', evidence: ofId } : undefined;
    // Of two with one name, the one that is known by it is the original.
    if (machine.nodeName === machine.name) return undefined;
    return {
      confidence: 'certain',
      evidence: [machine.saw('hostname', `it calls itself ${machine.nodeName}, as ${listOf(sameName)} does`), ...ofId],
      fix: [
        { on: cluster.admin, to: 'Get a join command.', run: ['kubeadm token create --print-join-command'] },
        {
          on: machine.name,
          to: 'Give it a name of its own, and join under that.',
          run: [...RESET_NODE, `hostnamectl set-hostname ${machine.name}`, '<the join command>'],
        },
      ],
    };
  });
};

/** Finds the names of some other machines with the same identity. One that could not be read is like no other. */
function twinsBy(machines: Machine[], identityOf: (machine: Machine) => string): (machine: Machine) => string[] {
  const groups = groupBy(machines.filter(identityOf), identityOf);
  return (machine) =>
    (groups.get(identityOf(machine)) ?? [])
      .slice(0, MAX_NAMES)
      .filter((other) => other !== machine)
      .map(({ name }) => name);
}
