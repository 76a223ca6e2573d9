import { Api } from '../checks/api.js';
import type { CheckResult } from '../checks/check.js';
import { type ClusterView, viewCluster } from '../checks/cluster-view.js';
import { runRound } from '../checks/round.js';
import { podToPod } from '../checks/traffic-checks.js';
import { Connections } from '../lab/connections.js';
import { refreshFromFront } from '../lab/kubeconfig.js';
import { Lab } from '../lab/lab.js';
import { frameOf, type Picture, type PictureNode } from '../picture/picture.js';
import type { PlannedNode } from '../plan/plan.js';
import { type Device, LIST_DEVICES, readDevices } from '../trace/devices.js';

const REQUEST_SECONDS = 1;
const MOST_PEERS = 2;

export interface Glance {
  lab: Lab;
  picture: Picture;
  matrix: NonNullable<CheckResult['matrix']>;
  apiAnswers: boolean;
}

/** Looks at a lab again and again over the same connections, through its reboots and resets. It changes nothing. */
export class Watch {
  private open: { lab: Lab; connections: Connections } | undefined;
  /** Pods outlive the API server, so the matrix goes on with those that were last known. */
  private cluster: ClusterView | undefined;

  constructor(private readonly name: string) {}

  async look(): Promise<Glance> {
    const { lab, connections } = await this.connect();
    const [latest, reports] = await Promise.all([
      clusterOf(lab, connections),
      Promise.all(lab.plan.nodes.map((node) => reportOf(node, connections))),
    ]);
    this.cluster = latest ?? this.cluster;
    const [result] = this.cluster
      ? await runRound([podToPod], this.cluster, { lab, connections, seconds: REQUEST_SECONDS * lab.patience })
      : [];
    const nodes = lab.plan.nodes.map((node, index) => drawn(node, reports[index], this.cluster));
    // Its ports, keys or nodes may be other ones when it is back.
    if (!latest || nodes.some(({ isDown }) => isDown)) await this.close();
    return {
      lab,
      picture: { ...frameOf(lab.plan), nodes },
      matrix: result?.matrix ?? {},
      apiAnswers: latest !== undefined,
    };
  }

  async close(): Promise<void> {
    await this.open?.connections.close();
    this.open = undefined;
  }

  private async connect(): Promise<{ lab: Lab; connections: Connections }> {
    if (this.open) return this.open;
    const lab = await Lab.open(this.name);
    this.open = { lab, connections: new Connections(lab, () => {}) };
    await refreshFromFront(lab, this.open.connections);
    return this.open;
  }
}

interface Report {
  devices: Device[];
  /** Where the node's tunnel sends to. */
  peers: string[];
}

async function clusterOf(lab: Lab, connections: Connections): Promise<ClusterView | undefined> {
  const api = await Api.open(lab);
  return (
    api &&
    viewCluster(api, lab.plan, '', connections)
      .catch(() => undefined)
      .finally(() => api.close())
  );
}

async function reportOf(node: PlannedNode, connections: Connections): Promise<Report | undefined> {
  const remote = await connections.to(node.name).catch(() => undefined);
  const [list = '', ...forwarding] =
    (await remote?.attempt(`${LIST_DEVICES}; bridge fdb show`, { seconds: 5 }))?.stdout.split('\n') ?? [];
  const devices = readDevices(list, node);
  const peers = [...new Set(forwarding.flatMap((line) => / dst (\S+)/.exec(line)?.[1] ?? []))].sort();
  return devices.length > 0 ? { devices, peers } : undefined;
}

function drawn({ name, role }: PlannedNode, report: Report | undefined, cluster: ClusterView | undefined): PictureNode {
  const { devices = [], peers = [] } = report ?? {};
  const working = (kind: Device['kind']): Device | undefined =>
    devices.find((device) => device.kind === kind && device.addresses.length > 0);
  const [bridge, tunnel] = [working('bridge'), working('tunnel')];
  const probe = report && cluster?.nodes.find((node) => node.name === name)?.probe;
  const linesOf = ({ addresses, isUp }: Device): string[] => (isUp ? addresses : ['DOWN']);
  const others = peers.length > MOST_PEERS ? ` and ${peers.length - MOST_PEERS} more` : '';
  return {
    name,
    role: role.replace('-', ' '),
    isDown: !report,
    pod: probe && { name: 'probe pod', lines: [probe.address] },
    bridge: bridge && { name: bridge.name, lines: linesOf(bridge) },
    tunnel: tunnel && {
      name: tunnel.name,
      over: tunnel.over,
      lines: [
        `tunnel from ${tunnel.endpoint ?? 'any address'}`,
        ...(peers.length > 0 ? [`to ${peers.slice(0, MOST_PEERS).join(', ')}${others}`] : []),
      ],
    },
    nics: devices.flatMap((nic) =>
      nic.network ? [{ name: nic.name, network: nic.network, lines: [...linesOf(nic), `MTU ${nic.mtu}`] }] : [],
    ),
  };
}
