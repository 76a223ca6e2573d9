// What a lab is in Incus: a project with its nodes and one small container, the gateway.
//
//   node eth1 ─── macvlan ─┬─ link "cluster" ────────────────────────── gateway, which has no address there
//   node eth0 ─── macvlan ─── link "NODE-nat" ─── its NAT (10.0.2.2) ── gateway ── the server's network, when online
//
// A link is a veth pair of the gateway. Its end on the server is the parent of the nodes' NICs, and a macvlan never
// sends to its parent's host. A bridge would show the server to the nodes, and Incus would create it on every member,
// which fails while any member is offline.
import type { Plan, PlannedNic, PlannedNode } from '../../../config/plan/plan.js';
import { traitsOf } from '../../../config/providers.js';
import { renderSeed } from '../../../config/render/cloud-init.js';
import { DISK_GIB } from '../../../config/virtualbox-recipe.js';
import { sha256 } from '../../../util/files.js';
import { Range } from '../../../util/range.js';
import { renderTemplate } from '../../../util/template.js';
import { gatewayAddress, HUB, natRules, UPLINK } from '../container/nat.js';
import { systemOf } from '../container/system.js';
import type { Machines } from '../provider.js';
import type { Device, Server } from './server.js';

export const GATEWAY = 'gateway';

/** The image's template writes this setting to INIT_FILE, which a container then runs as its first process. */
export const INIT_KEY = 'user.lab.init';
export const INIT_FILE = '/opt/lab/init';

const GATEWAY_SIZE = { cpus: 1, memoryMiB: 128, diskGiB: 4 };
// Incus counts a second volume for each VM, of 500 MiB by default.
const VM_STATE_GIB = 1;

export interface Definition {
  name: string;
  isVm: boolean;
  config: Record<string, string>;
  devices: Record<string, Device>;
}

export interface ProjectSettings {
  description: string;
  config: Record<string, string>;
}

/** The quotas leave no room for another instance, and the restrictions none for a privileged one. */
export function projectSettings({ name, nodes }: Plan): ProjectSettings {
  const total = (key: 'cpus' | 'memoryMiB'): number => nodes.reduce((sum, node) => sum + node[key], GATEWAY_SIZE[key]);
  return {
    description: `The lab ${name}`,
    config: {
      // All labs share the images of the default project.
      'features.images': 'false',
      'features.profiles': 'true',
      'limits.instances': String(nodes.length + 1),
      'limits.cpu': String(total('cpus')),
      'limits.memory': `${total('memoryMiB')}MiB`,
      'limits.disk': `${nodes.length * (DISK_GIB + VM_STATE_GIB) + GATEWAY_SIZE.diskGiB}GiB`,
      restricted: 'true',
      'restricted.containers.privilege': 'isolated',
      'restricted.containers.nesting': 'allow',
      'restricted.containers.lowlevel': 'allow',
      'restricted.devices.nic': 'allow',
      'restricted.cluster.target': 'allow',
      'restricted.snapshots': 'allow',
    },
  };
}

export function nodeDefinition(
  { plan, keys }: Machines,
  node: PlannedNode,
  project: string,
  { pool }: Server,
): Definition {
  const seed = renderSeed(plan, node, { authorizedKey: keys.client.public, hostKey: keys.hosts[node.name] });
  const nics = node.nics.map((nic, index) => [
    // Incus gives a VM its NICs in the order of these names.
    `eth${index}`,
    {
      ...{ type: 'nic', nictype: 'macvlan', name: `eth${index}`, hwaddr: nic.mac, mtu: mtuOf(plan, nic.network) },
      parent: nameOnServer(project, linkOf(node, nic)),
    },
  ]);
  const { config, devices } = sized({ ...node, diskGiB: DISK_GIB }, pool);
  Object.assign(devices, Object.fromEntries(nics));
  if (traitsOf(plan).sharesKernel) {
    const init = renderTemplate('incus/node.sh', systemOf(node.name, seed));
    const modules = { 'linux.kernel_modules': 'overlay,br_netfilter,vxlan' };
    return { name: node.name, isVm: false, config: { ...config, ...containerConfig(init), ...modules }, devices };
  }
  const { 'meta-data': _writtenByIncus, ...files } = seed;
  const cloudInit = Object.fromEntries(Object.entries(files).map(([file, text]) => [`cloud-init.${file}`, text]));
  return {
    name: node.name,
    isVm: true,
    config: { ...config, ...cloudInit, 'security.secureboot': 'false' },
    // Vendors' images have no Incus agent, so the settings come on a CD.
    devices: { ...devices, seed: { type: 'disk', source: 'cloud-init:config' } },
  };
}

export function gatewayDefinition({ plan, keys, offline }: Machines, project: string, server: Server): Definition {
  const { nat, nodes: nodeRange, pods, services } = plan.network;
  const isOffline = offline || (traitsOf(plan).sharesKernel && plan.source === 'packages');
  const uplink = isOffline ? undefined : server.uplink;
  const links = new Map(plan.nodes.flatMap((node) => node.nics.map((nic) => [linkOf(node, nic), nic.network])));

  const network = { nodes: plan.nodes, nat, labRanges: [nodeRange, pods, services] };
  const online = uplink && { hostRanges: addressesOf(server) };
  const nats = (nat.guest ? plan.nodes.map((node) => [node]) : [plan.nodes]).map((behind) => ({
    link: linkOf(behind[0] as PlannedNode, behind[0]?.nics[0] as PlannedNic),
    guests: behind.map(({ name, address, macs }) => ({
      outside: `${gatewayAddress(plan, name)}/${UPLINK.prefix}`,
      inside: nat.guest ?? address,
      mac: macs.nat,
    })),
    rules: natRules({ ...network, online }, behind, HUB),
  }));
  const init = renderTemplate('incus/gateway.sh', {
    links: [...links.keys()],
    nats,
    addresses: [...new Set([nat.gateway, nat.resolver])].map((address) => `${address}/${Range.of(nat.range).prefix}`),
    hub: { address: HUB, prefix: UPLINK.prefix },
    authorizedKey: keys.client.public,
    hostKey: keys.hosts[plan.nodes[0].name]?.private,
  });

  const { config, devices } = sized(GATEWAY_SIZE, server.pool);
  for (const [name, kind] of links) {
    devices[name] = {
      type: 'nic',
      nictype: 'p2p',
      name,
      host_name: nameOnServer(project, name),
      mtu: mtuOf(plan, kind),
    };
  }
  if (uplink) devices.uplink = { ...uplink, name: 'uplink' };
  return { name: GATEWAY, isVm: false, config: { ...config, ...containerConfig(init) }, devices };
}

function sized(
  { cpus, memoryMiB, diskGiB }: typeof GATEWAY_SIZE,
  pool: string,
): Pick<Definition, 'config' | 'devices'> {
  return {
    config: {
      'limits.cpu': String(cpus),
      'limits.memory': `${memoryMiB}MiB`,
      // Nodes must start after their gateway, and on its member. So only lab starts them, and nothing moves them.
      'boot.autostart': 'false',
      'cluster.evacuate': 'stop',
      'security.guestapi': 'false',
    },
    devices: { root: { type: 'disk', path: '/', pool, size: `${diskGiB}GiB` } },
  };
}

function containerConfig(init: string): Record<string, string> {
  return {
    [INIT_KEY]: init,
    'raw.lxc': `lxc.init.cmd = /bin/sh ${INIT_FILE}`,
    'security.nesting': 'true',
    'security.idmap.isolated': 'true',
    'limits.processes': '8192',
  };
}

function linkOf({ name }: PlannedNode, { network }: PlannedNic): string {
  return network === 'nat' ? `${name}-nat` : network;
}

/** An interface's name has at most 15 characters. */
function nameOnServer(project: string, link: string): string {
  return `lab${sha256(`${project}/${link}`).slice(0, 12)}`;
}

/** The largest that a node can set. */
function mtuOf({ network }: Plan, kind: PlannedNic['network']): string {
  return String(Math.max(1500, kind === 'cluster' ? network.mtu : 0));
}

/** A server's address may be a public one, which the NAT would otherwise let nodes reach. */
function addressesOf({ environment, members }: Server): string[] {
  const hosts = [...environment.addresses, ...members.map(({ url }) => new URL(url).host)];
  return [...new Set(hosts.map((host) => host.replace(/:\d+$/, '')))].filter((host) => Range.parseAddress(host)).sort();
}
