import { hostOf } from './addresses.js';
import type { Cluster } from './cluster.js';
import type { Machine } from './machine.js';

/** The kubelet passes on this many of a node's resolvers. */
export const MAX_RESOLVERS = 3;
export const COREDNS = /^coredns-/;

/** Addresses that the Corefile names itself, instead of taking the node's. */
export function namedUpstreams({ api }: Cluster): string[] {
  return (api?.coreDns?.upstreams ?? [])
    .filter((upstream) => /^(dns:\/\/)?([\d.]+(:53)?|[\da-f:]+|\[[\da-f:]+\](:53)?)$/i.test(upstream))
    .map((upstream) => hostOf(upstream.replace('dns://', '')));
}

export function usesNodeResolvers({ api }: Cluster): boolean {
  return api?.coreDns?.upstreams.includes('/etc/resolv.conf') ?? true;
}

/** Where a CoreDNS on this machine sends names from outside the cluster. */
export function upstreamsOn(machine: Machine, cluster: Cluster): string[] {
  const inherited = usesNodeResolvers(cluster) ? machine.kubelet.resolvers.slice(0, MAX_RESOLVERS) : [];
  return [...namedUpstreams(cluster), ...inherited];
}

export function hostsCoreDns(machine: Machine, cluster: Cluster): boolean {
  return cluster.podOn(machine.nodeName, COREDNS) !== undefined;
}
