import { boxHeight, boxWidth, type Label, labelOf, noteOn, PADDING, textWidth } from './measure.js';
import type { Part, Picture, PictureNode } from './picture.js';

export interface Point {
  x: number;
  y: number;
}

export interface Rectangle extends Point {
  width: number;
  height: number;
}

export interface Box extends Rectangle, Label {
  node: string;
  name: string;
  kind: 'pod' | 'bridge' | 'tunnel' | 'nic' | 'nat';
  isDown: boolean;
  /** For a NIC: where its wire meets its network. */
  socket?: Point;
  /** For a NIC: the x of the line that joins its network across rows of nodes. */
  trunk?: number;
}

export interface Layout {
  width: number;
  height: number;
  cards: (Rectangle & { name: string; note: string; isRead: boolean })[];
  boxes: Box[];
  wires: { from: Point; to: Point; isTunnel: boolean }[];
  /** Each has a line below each row of nodes, and a trunk that joins those lines. */
  networks: (Point & { label: string; lines: { from: Point; to: Point }[] })[];
}

const [MARGIN, CARD_GAP, BOX_GAP, HEADER] = [2, 10, 20, 40];
const [NETWORK_GAP, TRUNK_GAP] = [38, 12];
const STACK = ['pod', 'bridge', 'tunnel'] as const;

const centreOf = ({ x, y, width, height }: Rectangle): Point => ({ x: x + width / 2, y: y + height / 2 });
const largest = (sizes: number[]): number => Math.max(0, ...sizes);

/** A card for each node, from its pods down to its NICs, and below each row of cards a line for each network. */
export function layOut({ nodes, networks }: Picture, columns = nodes.length): Layout {
  const { cardWidth, cardHeight, nicWidths, tops, heights } = measureCards(nodes);
  const shared = networks.filter(({ isPerNode }) => !isPerNode);
  const firstNetwork = cardHeight + (shared.length < networks.length ? 54 : 20);
  const rowHeight = firstNetwork + shared.length * NETWORK_GAP;
  const rows = Array.from({ length: Math.ceil(nodes.length / columns) }, (_, row) => MARGIN + row * rowHeight);
  const right =
    MARGIN +
    largest([
      columns * (cardWidth + CARD_GAP) - CARD_GAP,
      ...shared.map(({ label }) => textWidth(label, { isBold: true })),
    ]);
  const networkY = (top: number, index: number): number => top + firstNetwork + index * NETWORK_GAP;
  const networkEnd = (index: number): number => right + (rows.length > 1 ? (index + 1) * TRUNK_GAP : 0);
  const layout: Layout = {
    width: networkEnd(shared.length - 1) + 2 * MARGIN,
    height: rows.length * rowHeight - CARD_GAP,
    cards: [],
    boxes: [],
    wires: [],
    networks: shared.map(({ label }, index) => {
      const ends = rows.map((top) => ({ x: networkEnd(index), y: networkY(top, index) }));
      const lines = ends.flatMap((end, row) => [
        { from: { ...end, x: MARGIN }, to: end },
        ...ends.slice(row + 1, row + 2).map((to) => ({ from: end, to })),
      ]);
      return { label, lines, x: MARGIN, y: networkY(rows.at(-1) ?? 0, index) };
    }),
  };

  for (const [index, node] of nodes.entries()) {
    const left = MARGIN + (index % columns) * (cardWidth + CARD_GAP);
    const top = rows[Math.floor(index / columns)] ?? 0;
    const card = { x: left, y: top, width: cardWidth, height: cardHeight };
    layout.cards.push({ ...card, name: node.name, note: noteOn(node), isRead: !node.status });
    const place = (kind: Box['kind'], part: Part, area: Rectangle): Box => {
      const box = { ...area, ...labelFor(kind, part), node: node.name, kind, name: part.name, isDown: !!part.isDown };
      layout.boxes.push(box);
      return box;
    };
    const areaOf = (row: number, x = left + PADDING, width = cardWidth - 2 * PADDING): Rectangle => ({
      x,
      y: top + (tops[row] ?? 0),
      width,
      height: heights[row] ?? 0,
    });
    const stack = STACK.flatMap((kind, row) => (node[kind] ? [place(kind, node[kind], areaOf(row))] : []));
    for (const [above, box] of stack.slice(1).entries())
      layout.wires.push({ from: centreOf(stack[above] as Box), to: centreOf(box), isTunnel: false });

    let x = left + PADDING;
    for (const [column, nic] of node.nics.entries()) {
      const box = place('nic', nic, areaOf(STACK.length, x, nicWidths[column]));
      x += box.width + PADDING;
      const middle = centreOf(box);
      const own = networks.find(({ id, isPerNode }) => isPerNode && id === nic.network);
      const nat = own && place('nat', { name: own.label, lines: [] }, { ...box, y: top + cardHeight + 12, height: 31 });
      const network = shared.findIndex(({ id }) => id === nic.network);
      box.socket = { x: middle.x, y: nat?.y ?? networkY(top, network) };
      box.trunk = nat ? undefined : networkEnd(network);
      layout.wires.push({ from: middle, to: box.socket, isTunnel: false });
      if (node.tunnel?.over === nic.name)
        layout.wires.push({ from: { x: middle.x, y: box.y - BOX_GAP }, to: middle, isTunnel: true });
    }
  }
  return layout;
}

/** The maximum number of columns that fit into the width, spread evenly over the rows. At least one. */
export function columnsFor(picture: Picture, width: number): number {
  const { length } = picture.nodes;
  let columns = length;
  while (columns > 1 && layOut(picture, columns).width > width) columns--;
  return Math.ceil(length / Math.ceil(length / columns));
}

function labelFor(kind: Box['kind'], part: Part): Label {
  return labelOf(part, kind === 'pod' || kind === 'bridge');
}

/** All cards have one size, so that equal parts are aligned. `tops` and `heights` are those of the rows of boxes. */
function measureCards(nodes: PictureNode[]) {
  const rows = [
    ...STACK.map((kind) => nodes.flatMap((node) => (node[kind] ? [labelFor(kind, node[kind])] : []))),
    nodes.flatMap(({ nics }) => nics.map((nic) => labelOf(nic))),
  ];
  const heights = rows.map((labels) => largest(labels.map(boxHeight)));
  const topOf = (row: number): number =>
    heights.slice(0, row).reduce((y, height) => y + (height && height + BOX_GAP), HEADER);
  const nicWidths = Array.from({ length: largest(nodes.map(({ nics }) => nics.length)) }, (_, column) =>
    largest([90, ...nodes.flatMap(({ nics }) => nics.slice(column, column + 1).map((nic) => boxWidth(labelOf(nic))))]),
  );
  const nicsWidth = nicWidths.reduce((sum, width) => sum + width + PADDING, -PADDING);
  const headers = nodes.map((node) => textWidth(node.name, { size: 20, isBold: true }) + textWidth(noteOn(node)) + 16);
  const inner = largest([240, nicsWidth, ...headers, ...rows.flat().map(boxWidth)]);
  return {
    cardWidth: inner + 2 * PADDING,
    cardHeight: Math.max(topOf(rows.length) - BOX_GAP + PADDING, 2 * HEADER),
    nicWidths: nicWidths.map((width) => width + Math.floor((inner - nicsWidth) / nicWidths.length)),
    tops: heights.map((_, row) => topOf(row)),
    heights,
  };
}
