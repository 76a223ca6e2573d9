import { Range } from '../../util/range.js';
import { count, listOf } from '../../util/text.js';
import type { Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';
import { RESOURCE_KEYS, sharedApiAddress } from './nodes.js';
import type { PlannedNode, Role } from './plan.js';

interface Floor {
  least: number;
  usual: number;
  why: string;
}

// A guest sees some 100 MiB less than it is given, and kubeadm wants to see 1700.
const FLOORS: Record<Role, Record<'cpus' | 'memory', Floor>> = {
  'control-plane': {
    cpus: { least: 2, usual: 2, why: 'kubeadm stops with [ERROR NumCPU] below 2.' },
    memory: { least: 1800, usual: 2048, why: 'kubeadm stops with [ERROR Mem] unless the guest sees 1700 MiB.' },
  },
  worker: {
    cpus: { least: 1, usual: 1, why: 'A machine needs at least one.' },
    memory: { least: 768, usual: 1024, why: 'Below 768 MiB the system and the kubelet leave no room for pods.' },
  },
};

export function nodeProblems(spec: LabSpec, nodes: PlannedNode[], range: Range): Problem[] {
  return [...strangerProblems(spec, nodes), ...addressProblems(spec, nodes, range), ...sizeProblems(spec, nodes)];
}

function strangerProblems(spec: LabSpec, nodes: PlannedNode[]): Problem[] {
  const names = nodes.map((node) => node.name);
  const mentions = [
    ...Object.keys(spec.nodes).map((name) => ({ name, path: ['nodes', name] })),
    ...spec.ports.map(({ node }, index) => ({ name: node, path: ['ports', index, 'node'] })),
  ];
  return mentions
    .filter(({ name }) => !names.includes(name))
    .map(({ name, path }) => ({
      id: 'unknown-node',
      path,
      message: `this lab has no node named "${name}".`,
      why: 'The setting would have no effect.',
      fix: `Name ${listOf(names, 'or')}, or raise \`workers\`.`,
    }));
}

function addressProblems(spec: LabSpec, nodes: PlannedNode[], range: Range): Problem[] {
  const isChosen = (node: PlannedNode): boolean => spec.nodes[node.name]?.address !== undefined;
  const owners = new Map(nodes.filter((node) => !isChosen(node)).map((node) => [node.address, node.name]));
  if (spec.apiEndpoint === 'shared') owners.set(sharedApiAddress(spec, range), 'the shared API endpoint');
  const taken = new Set([...owners.keys(), ...nodes.map((node) => node.address)]);
  const offsets = Array.from({ length: Math.max(0, Math.min(range.size - 3, 250)) }, (_, index) => index + 2);
  const spare = offsets.map((offset) => range.at(offset)).filter((address) => !taken.has(address));

  return nodes.filter(isChosen).flatMap((node) => {
    const fault = addressFault(node.address, range, owners.get(node.address));
    owners.set(node.address, node.name);
    if (!fault) return [];
    const [id, what, why] = fault;
    const suggestion = spare.shift();
    const fix = suggestion ? `Use ${suggestion}.` : 'Leave the address out.';
    const message = `${node.name}'s address ${node.address} ${what}.`;
    return [{ id, path: ['nodes', node.name, 'address'], message, why, fix, suggestion }];
  });
}

function addressFault(text: string, range: Range, owner?: string): [id: string, what: string, why: string] | undefined {
  const address = Range.parseAddress(text);
  if (address === undefined) {
    return [
      'invalid-address',
      'is not an IPv4 address',
      'An address is four numbers up to 255, with no prefix length.',
    ];
  }
  if (!range.contains(address)) {
    return ['address-outside-range', `is outside the node range ${range}`, 'The other nodes could not reach it.'];
  }
  const reserved = {
    [range.at(0)]: 'It names the network itself.',
    [range.at(1)]: 'The host takes the first address of a network that it joins.',
    [range.at(range.size - 1)]: "It is the network's broadcast address.",
  }[text];
  if (reserved) return ['reserved-address', 'is reserved', reserved];
  if (owner) return ['duplicate-address', `is a duplicate of ${owner}'s`, 'Traffic would reach either node by chance.'];
  return undefined;
}

function sizeProblems(spec: LabSpec, nodes: PlannedNode[]): Problem[] {
  const problems = nodes.flatMap((node) =>
    (['cpus', 'memory'] as const).flatMap((key) => {
      const { least, usual, why } = FLOORS[node.role][key];
      const amount = key === 'cpus' ? node.cpus : node.memoryMiB;
      if (amount >= least) return [];
      const isOwn = spec.nodes[node.name]?.[key] !== undefined;
      const path = isOwn ? ['nodes', node.name, key] : ['resources', RESOURCE_KEYS[node.role], key];
      const what = key === 'cpus' ? count(amount, 'CPU') : `${amount} MiB of memory`;
      const message = `${what} is too little for ${isOwn ? node.name : `a ${node.role} node`}.`;
      return [{ id: 'node-undersized', path, message, why, fix: `Use ${usual}.`, suggestion: usual }];
    }),
  );
  return [...new Map(problems.map((problem) => [problem.path.join('.'), problem])).values()];
}
