import type { NodeView } from '../../cluster/checks/cluster-view.js';
import type { Connections } from '../../cluster/lab/connections.js';
import { type Device, LIST_DEVICES, readDevices } from '../../cluster/trace/devices.js';
import type { PlannedNode } from '../../config/plan/plan.js';
import { renderTemplate } from '../../util/template.js';
import type { Part, PictureNode } from '../picture/picture.js';

// A diagnosis on a busy host can delay a node for several seconds.
const READ_SECONDS = 10;

export interface NodeReading {
  devices: Device[];
  /** Where the node's tunnel sends to. */
  peers: string[];
  /** A checksum of its routes, firewall rules and configuration files. */
  settings: string;
}

/** Undefined if the node does not answer. */
export async function readNode(node: PlannedNode, connections: Connections): Promise<NodeReading | undefined> {
  const remote = await connections.to(node.name).catch(() => undefined);
  const script = renderTemplate('ui/read-node.sh', { listDevices: LIST_DEVICES });
  const result = await remote?.attempt(script, { seconds: READ_SECONDS });
  const [list = '', settings = '', ...forwarding] = result?.stdout.split('\n') ?? [];
  const devices = readDevices(list, node);
  const peers = [...new Set(forwarding.flatMap((line) => / dst (\S+)/.exec(line)?.[1] ?? []))].sort();
  return devices.length > 0 ? { devices, peers, settings } : undefined;
}

export function pictureOfNode(
  { name, role }: PlannedNode,
  { devices, peers }: NodeReading,
  probe: NodeView['probe'],
): PictureNode {
  const inUse = (kind: Device['kind']): Device | undefined =>
    devices.find((device) => device.kind === kind && device.addresses.length > 0);
  const partOf = (device: Device, lines: string[]): Part => ({ name: device.name, isDown: !device.isUp, lines });
  const [bridge, tunnel] = [inUse('bridge'), inUse('tunnel')];
  const destinations = peers.length > 2 ? `${peers[0]} and ${peers.length - 1} more` : peers.join(', ');
  return {
    name,
    role: role.replace('-', ' '),
    pod: probe && { name: 'probe pod', lines: [probe.address] },
    bridge: bridge && partOf(bridge, bridge.addresses),
    tunnel: tunnel && {
      ...partOf(tunnel, [
        `tunnel from ${tunnel.endpoint ?? 'any address'}`,
        ...(destinations ? [`to ${destinations}`] : []),
      ]),
      over: tunnel.over,
    },
    nics: devices.flatMap((nic) =>
      nic.network ? [{ ...partOf(nic, [...nic.addresses, `MTU ${nic.mtu}`]), network: nic.network }] : [],
    ),
  };
}
