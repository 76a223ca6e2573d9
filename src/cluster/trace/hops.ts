import type { Device } from './devices.js';
import type { NodeReport } from './observe.js';
import type { RuleMatch } from './pcap.js';

export interface Hop {
  leg: 'request' | 'answer';
  node: string;
  /** A route, a translation and a loop are what was seen to happen between two devices. */
  kind: Device['kind'] | 'route' | 'translation' | 'loop';
  device?: string;
  direction?: 'in' | 'out';
  from: string;
  to: string;
  tunnel?: RuleMatch['tunnel'];
  detail: string;
  isLastSeen?: boolean;
}

/** From a packet's arrival on a node, or its birth there, to its leaving. */
interface Visit {
  report: NodeReport;
  hasArrived: boolean;
  sightings: [RuleMatch, ...RuleMatch[]];
}

export interface Setting {
  /** ADDRESS:PORT, as the sender dialled it. */
  dialled: string;
  /** What has this address, such as "pod default/web". */
  nameOf(address: string): string | undefined;
}

export function hopsOf(reports: NodeReport[], leg: Hop['leg'], { dialled, nameOf }: Setting): Hop[] {
  const hops: Hop[] = [];
  const passed = new Set<string>();
  let before: Pick<RuleMatch, 'from' | 'to'> | undefined;
  for (const { report, sightings } of visitsOf(reports, leg)) {
    for (const [index, sighting] of sightings.entries()) {
      const { from, to, tunnel, isOutgoing } = sighting;
      const common = { leg, node: report.node, from, to };
      const place = JSON.stringify([report.node, sighting.device, isOutgoing, from, to, tunnel]);
      if (passed.has(place))
        return [...hops, { ...common, kind: 'loop', detail: 'and round again, until its TTL runs out' }];
      passed.add(place);
      const change = changeIn(before ?? { from, to: leg === 'request' ? dialled : to }, sighting);
      if (change) hops.push({ ...common, kind: 'translation', detail: change });
      const earlier = sightings[index - 1];
      // A bridge passes a packet on as it is. Routing counts its TTL down.
      const route = isOutgoing && (!earlier || earlier.ttl > sighting.ttl) && report.routes[addressIn(to)];
      if (route) hops.push({ ...common, kind: 'route', detail: route });
      const device = deviceOf(report, sighting);
      const detail = describe(sighting, device, nameOf);
      hops.push({
        ...common,
        kind: device?.kind ?? 'other',
        device: device?.name ?? `#${sighting.device}`,
        direction: isOutgoing ? 'out' : 'in',
        tunnel,
        detail,
      });
      before = sighting;
    }
  }
  return hops;
}

/** The nodes' clocks differ, so visits are put in order by their TTL, which only falls. */
function visitsOf(reports: NodeReport[], leg: Hop['leg']): Visit[] {
  const visits: Visit[] = [];
  for (const report of reports) {
    const own: Visit[] = [];
    for (const sighting of firstTransmission(
      report.sightings.filter(({ kind }) => (kind === 'syn') === (leg === 'request')),
    )) {
      const hasArrived = !sighting.isOutgoing && deviceOf(report, sighting)?.kind === 'nic';
      if (hasArrived || own.length === 0) own.push({ report, hasArrived, sightings: [sighting] });
      else own.at(-1)?.sightings.push(sighting);
    }
    visits.push(...own);
  }
  return visits.sort((a, b) => Number(a.hasArrived) - Number(b.hasArrived) || b.sightings[0].ttl - a.sightings[0].ttl);
}

function firstTransmission(sightings: RuleMatch[]): RuleMatch[] {
  const keys = sightings.map((sighting) => JSON.stringify({ ...sighting, seconds: 0 }));
  return sightings.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
}

function deviceOf({ devices }: NodeReport, { device }: RuleMatch): Device | undefined {
  return devices.find(({ index }) => index === device);
}

function changeIn(before: Pick<RuleMatch, 'from' | 'to'>, { from, to }: RuleMatch): string {
  const changes = [
    before.to !== to && `the destination ${before.to} became ${to}`,
    before.from !== from && `the source ${before.from} became ${from}`,
  ];
  return changes.filter(Boolean).join(', and ');
}

function describe(
  { kind, from, to, tunnel, isOutgoing }: RuleMatch,
  device: Device | undefined,
  nameOf: Setting['nameOf'],
): string {
  const packet = `${from} > ${to}${{ syn: '', 'syn-ack': '', reset: ', a reset', icmp: ', ICMP: undeliverable' }[kind]}`;
  const network = device?.network && `on the ${device.network === 'nat' ? 'NAT' : device.network} network`;
  if (tunnel) {
    const wrapping = `inside ${tunnel.kind} ${tunnel.from} > ${tunnel.to}${tunnel.port ? `, UDP port ${tunnel.port}` : ''}`;
    return [wrapping, network].filter(Boolean).join(', ');
  }
  const pod = device?.kind === 'veth' && nameOf(addressIn(isOutgoing ? to : from));
  return [packet, pod && `${isOutgoing ? 'into' : 'out of'} ${pod}`, network].filter(Boolean).join(', ');
}

function addressIn(end: string): string {
  return end.split(':')[0] ?? '';
}
