import { Range } from '../../util/range.js';
import type { Problem, Violation } from '../labfile/problem.js';
import type { Ranges } from './ranges.js';

const MAX_RESOLVERS = 3;

export function resolverProblems(resolvers: string[], ranges: Ranges): Problem[] {
  return resolvers.flatMap((resolver, index) => {
    const problem = problemOf(resolver, index, ranges);
    if (!problem) return [];
    const [id, what, why] = problem;
    const fix = "Remove it. With no `dns`, nodes use the host's resolver through their NAT.";
    return [{ id, path: ['network', 'dns', index], message: `the resolver ${resolver} ${what}.`, why, fix }];
  });
}

function problemOf(resolver: string, index: number, ranges: Ranges): Violation | undefined {
  const address = Range.parseAddress(resolver);
  if (!address) return ['invalid-address', 'is not an IPv4 address', 'resolv.conf accepts only addresses.'];
  if (['127.0.0.0/8', '0.0.0.0/8'].some((range) => Range.of(range).contains(address))) {
    return ['coredns-loop', 'is a loopback address', 'CoreDNS would forward to itself, detect the loop and crash.'];
  }
  if (Range.of('224.0.0.0/3').contains(address)) {
    return ['invalid-address', 'is a multicast, broadcast or reserved address', 'No DNS server can answer from it.'];
  }
  if (ranges.pods.contains(address) || ranges.services.contains(address)) {
    return ['resolver-in-cluster', 'is inside the cluster', 'Outside names would be sent back into the cluster.'];
  }
  if (index >= MAX_RESOLVERS) {
    return ['too-many-nameservers', 'is over the limit', `The kubelet uses only the first ${MAX_RESOLVERS} resolvers.`];
  }
  return undefined;
}
