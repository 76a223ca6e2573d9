import { listOf } from '../../util/text.js';
import { type Hop, hopsOf, type Setting } from './hops.js';
import type { Observation } from './observe.js';

export interface Verdict {
  outcome: 'connected' | 'refused' | 'request-lost' | 'answer-lost';
  summary: string;
  hops: Hop[];
}

export function judge({ reports, isConnected, unseen }: Observation, sender: string, setting: Setting): Verdict {
  const [request, answer] = [hopsOf(reports, 'request', setting), hopsOf(reports, 'answer', setting)];
  const hops = [...request, ...answer];
  if (isConnected) {
    const inside = ` A pod reaches its own address over its own loopback device, so no device of ${sender} sees the packet.`;
    return { outcome: 'connected', summary: `The connection was made.${hops.length === 0 ? inside : ''}`, hops };
  }

  // A packet that circles ends in an ICMP error too, which is no refusal.
  const isLoop = request.at(-1)?.kind === 'loop';
  const refusal =
    !isLoop && reports.flatMap(({ sightings }) => sightings).find(({ kind }) => kind === 'reset' || kind === 'icmp');
  const last = (refusal || isLoop ? request : hops).findLast(({ device }) => device);
  if (last) last.isLastSeen = true;
  if (refusal) {
    const how =
      refusal.kind === 'reset'
        ? 'Nothing listens there, or a firewall rejects it'
        : 'A node could not or would not deliver it';
    return { outcome: 'refused', summary: `The connection was refused from ${answer[0]?.from}. ${how}.`, hops };
  }
  const blind = unseen.length > 0 ? ` Nothing could be seen on ${listOf(unseen.map(({ node }) => node))}.` : '';
  const summary = last
    ? `The ${last.leg} was last seen on ${last.node}, ${last.direction === 'in' ? 'coming in on' : 'going out of'} ${last.device}. ${isLoop ? circling(request, last) : fateAfter(last, sender, setting)}`
    : `The request was seen on no device: ${sender} dropped it, or has no route or no neighbour for it.`;
  return { outcome: last?.leg === 'answer' ? 'answer-lost' : 'request-lost', summary: `${summary}${blind}`, hops };
}

function circling(request: Hop[], last: Hop): string {
  const before = request[request.indexOf(last) - 1];
  const isOwnTunnel = last.kind === 'tunnel' && before?.node === last.node && before.device === last.device;
  return `${isOwnTunnel ? `The tunnel leads back to ${last.node} itself` : 'The routes lead back here'}, so it goes round in a circle.`;
}

function fateAfter(
  { leg, node, kind, direction, from, to, tunnel }: Hop,
  sender: string,
  { dialled }: Setting,
): string {
  if (tunnel && tunnel.from === tunnel.to) return `Both ends of the tunnel are ${tunnel.to}, so it never left ${node}.`;
  if (direction === 'in') return `${node} took it in, and neither passed it on nor answered.`;
  if (kind === 'nic') return `It left for ${tunnel?.to ?? to}, and reached no node.`;
  if (kind === 'tunnel') return 'The tunnel sent nothing on.';
  if (kind !== 'veth') return `${node} found nobody there to hand it to.`;
  const isStranger = leg === 'answer' && node === sender && from !== dialled;
  return isStranger
    ? `It comes from ${from}, and the pod had dialled ${dialled}.`
    : 'The pod got it, and did not answer.';
}
