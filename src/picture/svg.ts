import { renderTemplate } from '../render/template.js';
import type { Hop } from '../trace/hops.js';
import { type Box, layOut, type Point } from './layout.js';
import type { Picture } from './picture.js';

/** Plain shapes and attributes alone, which slide programs take over as they are. */
export function drawPicture(picture: Picture, hops: Hop[] = []): string {
  const { width, height, cards, boxes, wires, buses } = layOut(picture);
  return renderTemplate('pages/picture.svg', {
    ...picture,
    width,
    height,
    right: width - 20,
    wires,
    cards: cards.map((card) => ({ ...card, textX: card.x + 14, textY: card.y + 29 })),
    buses: buses.map((bus) => ({ ...bus, textY: bus.y + 24 })),
    boxes: boxes.map((box) => ({
      ...box,
      isTunnel: box.kind === 'tunnel',
      textX: box.x + 10,
      textY: box.y + 22,
      lines: box.lines.map((text, index) => ({ text, y: box.y + 42 + 19 * index })),
    })),
    ...pathOf(hops, boxes),
  });
}

/** The way of the packet that is lost, or else of the request: a numbered stop at each device, joined by a line. */
function pathOf(
  hops: Hop[],
  boxes: Box[],
): { points: string; stops: (Point & { label: string; isLastSeen: boolean })[] } {
  const leg = hops.find(({ isLastSeen }) => isLastSeen)?.leg ?? 'request';
  const points: Point[] = [];
  const stops = new Map<Box, Point & { label: string; isLastSeen: boolean }>();
  for (const [index, hop] of hops.entries()) {
    if (hop.leg !== leg) continue;
    const own = boxes.filter(({ node }) => node === hop.node);
    // Loopback has no box, and what ends there is marked at the stop before.
    const box = own.find(({ kind, name }) => (hop.kind === 'veth' ? kind === 'pod' : name === hop.device));
    const before = [...stops.values()].at(-1);
    if (!box && hop.isLastSeen && before) before.isLastSeen = true;
    if (!box) continue;
    const stop = { x: box.x + box.width - 13, y: box.y + 6 };
    const socket = box.socket ? [{ x: stop.x, y: box.socket.y }] : [];
    points.push(...(hop.direction === 'in' ? [...socket, stop] : [stop, ...socket]));
    const { isLastSeen = false } = hop;
    const first = isLastSeen ? undefined : stops.get(box);
    stops.set(box, first ?? { ...stop, label: String(index + 1), isLastSeen });
  }
  return { points: points.map(({ x, y }) => `${x},${y}`).join(' '), stops: [...stops.values()] };
}
