import { listOf } from '../../util/text.js';
import { type Hop, hopsOf, type TraceContext } from './hops.js';
import type { Observation } from './observe.js';

export interface Verdict {
  outcome: 'connected' | 'refused' | 'request-lost' | 'answer-lost';
  summary: string;
  hops: Hop[];
}

export function judge({ reports, isConnected, unseen }: Observation, sender: string, context: TraceContext): Verdict {
  const [request, answer] = [hopsOf(reports, 'request', context), hopsOf(reports, 'answer', context)];
  const hops = [...request, ...answer];
  if (isConnected) {
    const inside = ` A pod reaches its own address over its own loopback device. The packet passes no device of ${sender}.`;
    return { outcome: 'connected', summary: `The connection was made.${hops.length === 0 ? inside : ''}`, hops };
  }

  // A routing loop also ends in an ICMP error, but that is not a refused connection.
  const isLoop = request.at(-1)?.kind === 'loop';
  const refusal =
    !isLoop && reports.flatMap(({ packets }) => packets).find(({ kind }) => kind === 'reset' || kind === 'icmp');
  const last = (refusal || isLoop ? request : hops).findLast(({ device }) => device);
  if (last) last.isLastSeen = true;
  if (refusal) {
    const how =
      refusal.kind === 'reset'
        ? 'No program listens on that port, or a firewall rejects the connection'
        : 'A node reported that it cannot deliver the packet';
    return { outcome: 'refused', summary: `The connection was refused by ${answer[0]?.from}. ${how}.`, hops };
  }
  const gaps = unseen.length > 0 ? ` No packets could be captured on ${listOf(unseen.map(({ node }) => node))}.` : '';
  const summary = last
    ? `The ${last.leg} was last seen on ${last.node}, ${last.direction === 'in' ? 'coming in on' : 'going out of'} ${last.device}. ${isLoop ? describeLoop(request, last) : describeLoss(last, sender, context)}`
    : `The request was not seen on any device. ${sender} dropped it, or has no route or ARP entry for it.`;
  return { outcome: last?.leg === 'answer' ? 'answer-lost' : 'request-lost', summary: `${summary}${gaps}`, hops };
}

function describeLoop(request: Hop[], last: Hop): string {
  const before = request[request.indexOf(last) - 1];
  const isOwnTunnel = last.kind === 'tunnel' && before?.node === last.node && before.device === last.device;
  return `${isOwnTunnel ? `The tunnel leads back to ${last.node} itself` : 'The routes lead back to this device'}, so the packet is in a loop.`;
}

function describeLoss(last: Hop, sender: string, { dialled }: TraceContext): string {
  const { leg, node, kind, direction, from, to, tunnel } = last;
  if (tunnel && tunnel.from === tunnel.to)
    return `Both ends of the tunnel are ${tunnel.to}, so the packet never left ${node}.`;
  if (direction === 'in') return `${node} received the packet, but did not forward it or reply.`;
  if (kind === 'nic') return `The packet was sent to ${tunnel?.to ?? to}, but no node received it.`;
  if (kind === 'tunnel') return 'The tunnel did not forward the packet.';
  if (kind !== 'veth') return `${node} found no receiver for the packet on that device.`;
  const isWrongSource = leg === 'answer' && node === sender && from !== dialled;
  return isWrongSource
    ? `The answer comes from ${from}, but the pod connected to ${dialled}.`
    : 'The pod received the packet, but did not reply.';
}
