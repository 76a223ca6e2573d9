import { hostOf } from '../../util/host-port.js';
import type { Device } from './devices.js';
import type { NodeReport } from './observe.js';
import type { CapturedPacket } from './pcap.js';

export interface Hop {
  leg: 'request' | 'answer';
  node: string;
  /** A route, a translation and a loop are events between two devices. */
  kind: Device['kind'] | 'route' | 'translation' | 'loop';
  device?: string;
  direction?: 'in' | 'out';
  from: string;
  to: string;
  tunnel?: CapturedPacket['tunnel'];
  detail: string;
  isLastSeen?: boolean;
}

/** A packet's time on one node, from when it arrives or is created until it leaves. */
interface Visit {
  report: NodeReport;
  hasArrived: boolean;
  packets: [CapturedPacket, ...CapturedPacket[]];
}

export interface TraceContext {
  /** ADDRESS:PORT, that the sender connected to. */
  dialled: string;
  /** The owner of this address, such as "pod default/web". */
  nameOf(address: string): string | undefined;
}

export function hopsOf(reports: NodeReport[], leg: Hop['leg'], { dialled, nameOf }: TraceContext): Hop[] {
  const hops: Hop[] = [];
  const passed = new Set<string>();
  let before: Pick<CapturedPacket, 'from' | 'to'> | undefined;
  for (const { report, packets } of visitsOf(reports, leg)) {
    for (const [index, captured] of packets.entries()) {
      const { from, to, tunnel, isOutgoing } = captured;
      const common = { leg, node: report.node, from, to };
      const key = JSON.stringify([report.node, captured.device, isOutgoing, from, to, tunnel]);
      if (passed.has(key))
        return [...hops, { ...common, kind: 'loop', detail: 'the packet loops until its TTL expires' }];
      passed.add(key);
      const change = changeIn(before ?? { from, to: leg === 'request' ? dialled : to }, captured);
      if (change) hops.push({ ...common, kind: 'translation', detail: change });
      const earlier = packets[index - 1];
      // A bridge does not change the TTL. Routing decreases it.
      const route = isOutgoing && (!earlier || earlier.ttl > captured.ttl) && report.routes[hostOf(to)];
      if (route) hops.push({ ...common, kind: 'route', detail: route });
      const device = deviceOf(report, captured);
      const detail = describe(captured, device, nameOf);
      hops.push({
        ...common,
        kind: device?.kind ?? 'other',
        device: device?.name ?? `#${captured.device}`,
        direction: isOutgoing ? 'out' : 'in',
        tunnel,
        detail,
      });
      before = captured;
    }
  }
  return hops;
}

/** The nodes' clocks differ, so visits are sorted by TTL, which only decreases. */
function visitsOf(reports: NodeReport[], leg: Hop['leg']): Visit[] {
  const visits: Visit[] = [];
  for (const report of reports) {
    const own: Visit[] = [];
    const ofLeg = report.packets.filter(({ kind }) => (kind === 'syn') === (leg === 'request'));
    for (const captured of firstTransmission(ofLeg)) {
      const hasArrived = !captured.isOutgoing && deviceOf(report, captured)?.kind === 'nic';
      if (hasArrived || own.length === 0) own.push({ report, hasArrived, packets: [captured] });
      else own.at(-1)?.packets.push(captured);
    }
    visits.push(...own);
  }
  return visits.sort((a, b) => Number(a.hasArrived) - Number(b.hasArrived) || b.packets[0].ttl - a.packets[0].ttl);
}

function firstTransmission(packets: CapturedPacket[]): CapturedPacket[] {
  const keys = packets.map((captured) => JSON.stringify({ ...captured, seconds: 0 }));
  return packets.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
}

function deviceOf({ devices }: NodeReport, { device }: CapturedPacket): Device | undefined {
  return devices.find(({ index }) => index === device);
}

function changeIn(before: Pick<CapturedPacket, 'from' | 'to'>, { from, to }: CapturedPacket): string {
  const changes = [
    before.to !== to && `the destination ${before.to} became ${to}`,
    before.from !== from && `the source ${before.from} became ${from}`,
  ];
  return changes.filter(Boolean).join(', and ');
}

function describe(
  { kind, from, to, tunnel, isOutgoing }: CapturedPacket,
  device: Device | undefined,
  nameOf: TraceContext['nameOf'],
): string {
  const packet = `${from} > ${to}${{ syn: '', 'syn-ack': '', reset: ', a reset', icmp: ', ICMP: undeliverable' }[kind]}`;
  const network = device?.network && `on the ${device.network === 'nat' ? 'NAT' : device.network} network`;
  if (tunnel) {
    const wrapping = `inside ${tunnel.kind} ${tunnel.from} > ${tunnel.to}${tunnel.port ? `, UDP port ${tunnel.port}` : ''}`;
    return [wrapping, network].filter(Boolean).join(', ');
  }
  const pod = device?.kind === 'veth' && nameOf(hostOf(isOutgoing ? to : from));
  return [packet, pod && `${isOutgoing ? 'into' : 'out of'} ${pod}`, network].filter(Boolean).join(', ');
}
