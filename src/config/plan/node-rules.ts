import { Range } from '../../util/range.js';
import { count, listOf } from '../../util/text.js';
import type { Problem, Violation } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';
import { RESOURCE_KEYS, sharedApiAddress } from './nodes.js';
import type { PlannedNode, Role } from './plan.js';

interface SizeRule {
  min: number;
  recommended: number;
  why: string;
}

// A guest sees about 100 MiB less than it is given, and kubeadm requires 1700 MiB.
const SIZE_RULES: Record<Role, Record<'cpus' | 'memory', SizeRule>> = {
  'control-plane': {
    cpus: { min: 2, recommended: 2, why: 'kubeadm stops with [ERROR NumCPU] if there are fewer than 2.' },
    memory: { min: 1800, recommended: 2048, why: 'kubeadm stops with [ERROR Mem] unless the guest has 1700 MiB.' },
  },
  worker: {
    cpus: { min: 1, recommended: 1, why: 'A machine needs at least one CPU.' },
    memory: { min: 768, recommended: 1024, why: 'With less than 768 MiB, no memory is left for pods.' },
  },
};

export function nodeProblems(spec: LabSpec, nodes: PlannedNode[], range: Range): Problem[] {
  return [...unknownNodeProblems(spec, nodes), ...addressProblems(spec, nodes, range), ...sizeProblems(spec, nodes)];
}

function unknownNodeProblems(spec: LabSpec, nodes: PlannedNode[]): Problem[] {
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
      fix: `Use ${listOf(names, 'or')}, or increase \`workers\`.`,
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
    const problem = addressProblem(node.address, range, owners.get(node.address));
    owners.set(node.address, node.name);
    if (!problem) return [];
    const [id, what, why] = problem;
    const suggestion = spare.shift();
    const fix = suggestion ? `Use ${suggestion}.` : 'Remove the address.';
    const message = `${node.name}'s address ${node.address} ${what}.`;
    return [{ id, path: ['nodes', node.name, 'address'], message, why, fix, suggestion }];
  });
}

function addressProblem(text: string, range: Range, owner?: string): Violation | undefined {
  const address = Range.parseAddress(text);
  if (address === undefined) {
    return ['invalid-address', 'is not an IPv4 address', 'An address is four numbers up to 255, with no slash.'];
  }
  if (!range.contains(address)) {
    return ['address-outside-range', `is outside the node range ${range}`, 'The other nodes could not reach it.'];
  }
  const reserved = {
    [range.at(0)]: 'It is the address of the network itself.',
    [range.at(1)]: 'The host uses the first address when it is connected to the network.',
    [range.at(range.size - 1)]: "It is the network's broadcast address.",
  }[text];
  if (reserved) return ['reserved-address', 'is reserved', reserved];
  if (owner) return ['duplicate-address', `is a duplicate: ${owner} has it too`, 'Traffic could go to the wrong node.'];
  return undefined;
}

function sizeProblems(spec: LabSpec, nodes: PlannedNode[]): Problem[] {
  const problems = nodes.flatMap((node) =>
    (['cpus', 'memory'] as const).flatMap((key) => {
      const { min, recommended, why } = SIZE_RULES[node.role][key];
      const amount = key === 'cpus' ? node.cpus : node.memoryMiB;
      if (amount >= min) return [];
      const isOwn = spec.nodes[node.name]?.[key] !== undefined;
      const path = isOwn ? ['nodes', node.name, key] : ['resources', RESOURCE_KEYS[node.role], key];
      const what = key === 'cpus' ? count(amount, 'CPU') : `${amount} MiB of memory`;
      const message = `${what} is not enough for ${isOwn ? node.name : `a ${node.role} node`}.`;
      return [{ id: 'node-undersized', path, message, why, fix: `Use ${recommended}.`, suggestion: recommended }];
    }),
  );
  return [...new Map(problems.map((problem) => [problem.path.join('.'), problem])).values()];
}
