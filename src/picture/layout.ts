import type { Part, Picture, PictureNode } from './picture.js';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  node: string;
  name: string;
  kind: 'pod' | 'bridge' | 'tunnel' | 'nic' | 'nat';
  width: number;
  height: number;
  lines: string[];
  /** For a NIC: where its wire meets its network. */
  socket?: Point;
}

export interface Layout {
  width: number;
  height: number;
  cards: (Point & Pick<PictureNode, 'name' | 'role' | 'isDown'> & { width: number; height: number })[];
  boxes: Box[];
  wires: { from: Point; to: Point; isTunnel: boolean }[];
  buses: { y: number; label: string }[];
}

const [MARGIN, GAP, PADDING, TOP] = [20, 22, 14, 76];
const [NIC_WIDTH, LINE, BUS_GAP] = [172, 19, 52];
const ROWS = ['pod', 'bridge', 'tunnel'] as const;

const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** A column for each node, from its pods down to its NICs, and below them a line for each network. */
export function layOut({ nodes, networks }: Picture): Layout {
  const heightOf = (parts: (Part | undefined)[]): number => {
    const present = parts.filter((part) => part !== undefined);
    return present.length > 0 ? 32 + LINE * Math.max(...present.map(({ lines }) => lines.length)) : 0;
  };
  const width = Math.max(2, ...nodes.map(({ nics }) => nics.length)) * (NIC_WIDTH + PADDING) + PADDING;
  const heights = [
    ...ROWS.map((kind) => heightOf(nodes.map((node) => node[kind]))),
    heightOf(nodes.flatMap(({ nics }) => nics)),
  ];
  const topOf = (row: number): number =>
    heights.slice(0, row).reduce((y, height) => y + (height && height + GAP), TOP + 44);
  const floor = Math.max(topOf(4) - GAP + PADDING, TOP + 80);
  const shared = networks.filter(({ isPerNode }) => !isPerNode);
  const firstBus = floor + (shared.length < networks.length ? 72 : 28);
  const layout: Layout = {
    width: Math.max(900, 2 * MARGIN + nodes.length * (width + GAP) - GAP),
    height: firstBus + shared.length * BUS_GAP,
    cards: [],
    boxes: [],
    wires: [],
    buses: shared.map(({ label }, index) => ({ label, y: firstBus + index * BUS_GAP })),
  };

  for (const [column, node] of nodes.entries()) {
    const left = MARGIN + column * (width + GAP);
    const { name, role, isDown } = node;
    layout.cards.push({ name, role, isDown, x: left, y: TOP, width, height: floor - TOP });
    const place = (kind: Box['kind'], part: Part, x: number, y: number, boxWidth: number, height = 0): Box => {
      const box = { node: name, kind, name: part.name, lines: part.lines, x, y, width: boxWidth, height };
      layout.boxes.push(box);
      return box;
    };
    const stack = ROWS.flatMap((kind, row) =>
      node[kind] ? [place(kind, node[kind], left + PADDING, topOf(row), width - 2 * PADDING, heights[row])] : [],
    );
    for (const [index, box] of stack.slice(1).entries()) {
      layout.wires.push({ from: centreOf(stack[index] as Box), to: centreOf(box), isTunnel: false });
    }
    for (const [index, nic] of node.nics.entries()) {
      const box = place('nic', nic, left + PADDING + index * (NIC_WIDTH + PADDING), topOf(3), NIC_WIDTH, heights[3]);
      const middle = centreOf(box);
      const bus = layout.buses[shared.findIndex(({ id }) => id === nic.network)];
      const own = networks.find(({ id, isPerNode }) => isPerNode && id === nic.network);
      const nat = own && place('nat', { name: own.label, lines: [] }, box.x + 14, floor + 18, NIC_WIDTH - 28, 32);
      box.socket = { x: middle.x, y: nat?.y ?? bus?.y ?? middle.y };
      layout.wires.push({ from: middle, to: box.socket, isTunnel: false });
      if (node.tunnel?.over === nic.name)
        layout.wires.push({ from: { x: middle.x, y: topOf(2) + 10 }, to: middle, isTunnel: true });
    }
  }
  return layout;
}
