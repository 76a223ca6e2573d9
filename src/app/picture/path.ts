import type { Hop } from '../../cluster/trace/hops.js';
import type { Box, Point } from './layout.js';

export interface Stop {
  box: Box;
  /** The hop's number in the trace. */
  number: number;
  isLastSeen: boolean;
}

/** The leg that is drawn: the one on which the packet was lost, or else the request. */
export function drawnLeg(hops: Hop[]): Hop['leg'] {
  return hops.find(({ isLastSeen }) => isLastSeen)?.leg ?? 'request';
}

/** A stop at each device that the packet passed, and the line that joins them. */
export function pathOf(hops: Hop[], boxes: Box[]): { points: Point[]; stops: Stop[] } {
  const leg = drawnLeg(hops);
  const points: Point[] = [];
  const stops = new Map<Box, Stop>();
  let before: Box | undefined;
  for (const [index, hop] of hops.entries()) {
    if (hop.leg !== leg) continue;
    const { isLastSeen = false } = hop;
    const own = boxes.filter(({ node }) => node === hop.node);
    // Loopback has no box, so what ends there is marked at the stop before.
    const box =
      own.find(({ kind, name }) => (hop.kind === 'veth' ? kind === 'pod' : name === hop.device)) ??
      (isLastSeen ? before : undefined);
    if (!box) continue;
    points.push(...(before && before.node !== box.node ? crossing(before, box) : []), pointOn(box));
    if (isLastSeen || !stops.has(box)) stops.set(box, { box, number: index + 1, isLastSeen });
    before = box;
  }
  return { points, stops: [...stops.values()] };
}

export function pointOn({ x, y, width }: Box): Point {
  return { x: x + width - 16, y };
}

/** From one node's NIC to another's, along their network. */
function crossing(from: Box, to: Box): Point[] {
  if (!from.socket || !to.socket) return [];
  const [start, end] = [from.socket.y, to.socket.y];
  const { trunk } = to;
  const down = start === end || !trunk ? [] : [start, end].map((y) => ({ x: trunk, y }));
  return [{ x: pointOn(from).x, y: start }, ...down, { x: pointOn(to).x, y: end }];
}
