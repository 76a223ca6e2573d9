import { listOf } from '../../../util/text.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const MAX_NAMES = 6;

export const inCluster: LiveRule = (cluster) => {
  const duplicatesByName = duplicatesBy(cluster.machines, ({ nodeName }) => nodeName);
  const duplicatesById = duplicatesBy(cluster.machines, (machine) => machine.read('machine-id'));
  return onEach(cluster.machines, (machine) => {
    const [sameName, sameId] = [duplicatesByName(machine), duplicatesById(machine)];
    const ofId = sameId.length > 0 ? [machine.saw('/etc/machine-id', `it is the same as on ${listOf(sameId)}`)] : [];
    if (sameName.length === 0) return ofId.length > 0 ? { confidence: 'note', evidence: ofId } : undefined;
    // If two machines have one node name, the machine that is listed under that name is the original.
    if (machine.nodeName === machine.name) return undefined;
    return {
      confidence: 'certain',
      evidence: [
        machine.saw('hostname', `its node name is ${machine.nodeName}, the same as on ${listOf(sameName)}`),
        ...ofId,
      ],
      fix: fix({ node: machine.name, admin: cluster.admin, name: machine.name, needsNewId: false }),
    };
  });
};

/** Finds the names of some other machines with the same identity. An identity that was not read matches nothing. */
function duplicatesBy(machines: Machine[], identityOf: (machine: Machine) => string): (machine: Machine) => string[] {
  const groups = groupBy(machines.filter(identityOf), identityOf);
  return (machine) =>
    (groups.get(identityOf(machine)) ?? [])
      .slice(0, MAX_NAMES)
      .filter((other) => other !== machine)
      .map(({ name }) => name);
}
