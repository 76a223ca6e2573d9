import type { Hop } from '../../cluster/trace/hops.js';
import { renderTemplate } from '../../util/template.js';
import { layOut } from './layout.js';
import { LINE_HEIGHT, PADDING, textWidth } from './measure.js';
import { pathOf, pointOn } from './path.js';
import type { Picture } from './picture.js';

export interface DrawOptions {
  /** A trace to draw over the picture. */
  hops?: Hop[];
  /** The number of nodes in a row. The default is all nodes. */
  columns?: number;
  /** False on a page that has its own heading and margins. */
  isStandalone?: boolean;
}

const [HEADING, MARGIN] = [76, 20];

/** Uses only basic shapes and attributes, so that presentation programs can import the picture. */
export function drawPicture(picture: Picture, { hops = [], columns, isStandalone = true }: DrawOptions = {}): string {
  const { width, height, cards, boxes, wires, networks } = layOut(picture, columns);
  const { points, stops } = pathOf(hops, boxes);
  const headingWidth = Math.max(textWidth(picture.title, { size: 24, isBold: true }), textWidth(picture.caption));
  const frame = isStandalone
    ? {
        left: MARGIN,
        top: HEADING,
        width: Math.max(width, headingWidth) + 2 * MARGIN,
        height: HEADING + height + MARGIN,
      }
    : { left: 0, top: 0, width, height };
  return renderTemplate('pages/picture.svg', {
    ...picture,
    ...frame,
    isStandalone,
    wires,
    cards: cards.map((card) => ({ ...card, textX: card.x + PADDING + 2, textY: card.y + 25 })),
    networks: networks.map((network) => ({
      ...network,
      top: network.y + 7,
      textY: network.y + 22,
      width: textWidth(network.label, { isBold: true }),
    })),
    boxes: boxes.map((box) => {
      const textY = box.y + PADDING + 15;
      return {
        ...box,
        isTunnel: box.kind === 'tunnel',
        isOnPath: stops.some((stop) => stop.box === box),
        textX: box.x + PADDING,
        textY,
        lines: box.lines.map((text, index) => ({ text, y: textY + LINE_HEIGHT * (index + 1) })),
      };
    }),
    points: points.map(({ x, y }) => `${x},${y}`).join(' '),
    stops: stops.map(({ box, number, isLastSeen }) => ({ ...pointOn(box), number, isLastSeen })),
  });
}
