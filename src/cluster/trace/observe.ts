import { randomBytes, randomInt } from 'node:crypto';
import type { PlannedNode } from '../../config/plan/plan.js';
import type { Remote } from '../../machines/remote/remote.js';
import { asLabError, hostLacks } from '../../util/errors.js';
import { hostOf } from '../../util/host-port.js';
import { renderTemplate } from '../../util/template.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import { type Device, LIST_DEVICES, readDevices } from './devices.js';
import type { Receiver, Sender } from './ends.js';
import { CAPTURE_FILTER, type CapturedPacket, readCapture } from './pcap.js';

const LISTEN_SECONDS = 30;
const SEND_SECONDS = 1.5;

export interface NodeReport {
  node: string;
  devices: Device[];
  /** Only those of the traced connection. */
  packets: CapturedPacket[];
  /** The kernel's route to each captured destination. */
  routes: Record<string, string>;
}

export interface Observation {
  reports: NodeReport[];
  isConnected: boolean;
  /** Nodes on which the capture failed. */
  unseen: { node: string; reason: string }[];
}

type Capture = Pick<NodeReport, 'devices' | 'packets'> & { remote: Remote };

interface Sent {
  localPort: number;
  seconds: number;
  isConnected: boolean;
}

/** Captures packets on every device of every node while one connection is opened. Nothing on the nodes is changed. */
export async function observe(
  lab: Lab,
  connections: Connections,
  sender: Sender,
  receiver: Receiver,
): Promise<Observation> {
  const folder = `/run/lab-trace-${randomBytes(4).toString('hex')}`;
  const unseen: Observation['unseen'] = [];
  const listen = async (node: PlannedNode): Promise<{ node: PlannedNode; remote: Remote }[]> => {
    try {
      const remote = await connections.to(node.name);
      const seconds = Math.ceil(lab.scaled(LISTEN_SECONDS));
      await remote.run(renderTemplate('trace/listen.sh', { folder, seconds, filter: CAPTURE_FILTER }));
      return [{ node, remote }];
    } catch (error) {
      const { message, advice } = asLabError(error);
      const reason = /SSH/.test(message) ? 'cannot connect over SSH' : (advice.at(-1) ?? message);
      unseen.push({ node: node.name, reason });
      return [];
    }
  };
  const listeners = (await Promise.all(lab.plan.nodes.map(listen))).flat();
  const origin = listeners.find(({ node }) => node.name === sender.node);
  const reason = unseen.find(({ node }) => node === sender.node)?.reason;
  const sending = origin
    ? send(origin.remote, sender, receiver)
    : Promise.reject(hostLacks(`Cannot capture packets on ${sender.node}: ${reason}.`));
  await sending.catch(() => {});
  const captures = await Promise.all(listeners.map(({ node, remote }) => collect(remote, node, folder)));
  const sent = await sending;

  const atSender = captures.find(({ remote }) => remote === origin?.remote)?.packets ?? [];
  const connection = connectionOf(atSender, sent, receiver);
  const reports = captures.map(async ({ remote, devices, packets: all }): Promise<NodeReport> => {
    const packets = all.filter((captured) => captured.connection === connection);
    return { node: remote.node, devices, packets, routes: await routesTo(remote, packets) };
  });
  return { reports: await Promise.all(reports), isConnected: sent.isConnected, unseen };
}

async function send(remote: Remote, { container = '' }: Sender, { address, port }: Receiver): Promise<Sent> {
  // Above the ports that the kernel assigns automatically.
  const localPort = randomInt(61_000, 65_000);
  const data = { container, localPort, seconds: SEND_SECONDS * remote.timeoutScale, url: `http://${address}:${port}/` };
  const [began, connected] = (await remote.run(renderTemplate('trace/send.sh', data))).split('\n');
  return { localPort, seconds: Number(began), isConnected: Number(connected) > 0 };
}

async function collect(remote: Remote, node: PlannedNode, folder: string): Promise<Capture> {
  const script = `cd ${folder}; kill "$(cat pid)" || true; until [ -e ended ]; do sleep 0.02; done
${LIST_DEVICES}; base64 -w 0 seen.pcap; rm -r ${folder}`;
  // The output is secret, because it also has packets of other connections.
  const [devices = '', capture = ''] = (await remote.run(script, { secretOutput: true, seconds: 15 })).split('\n');
  return { remote, devices: readDevices(devices, node), packets: readCapture(Buffer.from(capture, 'base64')) };
}

/** A packet from a node to a service gets a new source port before it is captured. It is found by destination and time. */
function connectionOf(packets: CapturedPacket[], sent: Sent, { backends }: Receiver): number | undefined {
  const openings = packets.filter((captured) => captured.kind === 'syn' && captured.seconds >= sent.seconds);
  const ours =
    openings.find(({ from }) => from.endsWith(`:${sent.localPort}`)) ??
    openings.find(({ to }) => backends.includes(to));
  return ours?.connection;
}

async function routesTo(remote: Remote, packets: CapturedPacket[]): Promise<Record<string, string>> {
  const addresses = [...new Set(packets.map(({ to }) => hostOf(to)))];
  if (addresses.length === 0) return {};
  const { stdout } = await remote.attempt(
    `for to in ${addresses.join(' ')}; do echo $(ip route get fibmatch $to 2>&1) .; done`,
  );
  const lines = stdout.split('\n').map((line) => line.replace(/ (proto|scope|metric) \S+| ?\.$/g, ''));
  return Object.fromEntries(addresses.map((address, index) => [address, lines[index] ?? '']));
}
