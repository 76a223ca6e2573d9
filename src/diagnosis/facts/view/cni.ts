import { parseJson } from '../../../util/json.js';
import type { Cluster } from './cluster.js';
import type { Machine } from './machine.js';
import { objectsIn } from './network.js';

export const VXLAN_CONF = '/etc/lab/vxlan.conf';

export interface CniConfig {
  file: string;
  /** As it is written, which need not be text. */
  version: unknown;
  /** The first one identifies the pod network. */
  plugins: string[];
  subnet?: string;
}

interface Plugin {
  type?: unknown;
  ipam?: { type?: unknown; subnet?: unknown };
}

/** A machine's readable CNI configurations. The runtime uses the first. */
export function cniConfigs(machine: Machine): CniConfig[] {
  return cniFiles(machine).flatMap((file) => {
    const [config] = objectsIn<Plugin & { cniVersion?: unknown; plugins?: unknown }>([parseJson(machine.read(file))]);
    if (!config) return [];
    const listed = config.plugins ? objectsIn<Plugin>(config.plugins) : [config];
    const types = listed.flatMap(({ type, ipam }) => [type, ipam?.type]).filter((type) => typeof type === 'string');
    // flannel's plugin only writes the settings for these two.
    const plugins = types.includes('flannel') ? [...types, 'bridge', 'host-local'] : types;
    const subnet = listed.map(({ ipam }) => ipam?.subnet).find((range) => typeof range === 'string');
    return [{ file, version: config.cniVersion, plugins, subnet }];
  });
}

export function cniFiles(machine: Machine): string[] {
  return Object.keys(machine.facts.readings)
    .filter((name) => name.startsWith('/etc/cni/net.d/'))
    .sort();
}

export function runsVxlan(machine: Machine): boolean {
  return ['running', 'auto-restart', 'auto-restart-queued'].includes(machine.stateOf('lab-vxlan') ?? '');
}

export function runsFlannel(cluster: Cluster): boolean {
  return cluster.api
    ? cluster.pods(/^kube-flannel/).length > 0
    : cluster.machines.some((machine) => machine.has('/run/flannel/subnet.env'));
}

/** The first configuration, if its pod network is not running and it hides the configuration of one that is. */
export function leftoverConfig(machine: Machine, cluster: Cluster): CniConfig | undefined {
  const isInUse = ({ file, plugins: [type = ''] }: CniConfig): boolean => {
    if (file.endsWith('/10-vxlan.conflist')) return runsVxlan(machine);
    if (type === 'flannel') return runsFlannel(cluster);
    return cluster.api?.pods.some(({ name }) => name.includes(type.replace(/-(cni|net|shim)$/, ''))) ?? false;
  };
  const [first, ...hidden] = cniConfigs(machine);
  return first && !isInUse(first) && hidden.some(isInUse) ? first : undefined;
}

export function restartAgent(machine: Machine): string {
  return runsVxlan(machine) ? 'systemctl restart lab-vxlan' : RESTART_FLANNEL;
}

export const RESTART_FLANNEL = 'kubectl delete pods --all-namespaces --selector app=flannel';
