import type { Part, PictureNode } from './picture.js';

export const FONT_SIZE = 16;
export const LINE_HEIGHT = 19;
/** Between a box's edge and its text, and between a card's edge and its boxes. */
export const PADDING = 6;

const WIDTHS: [letters: RegExp, ems: number][] = [
  [/[ .,:/'fijlrtI]/, 0.34],
  [/[mwMW✗]/, 0.9],
  [/[A-Z]/, 0.72],
];

/** An estimate for Arial and its fallback fonts. No font is available when the picture is drawn. */
export function textWidth(text: string, { size = FONT_SIZE, isBold = false } = {}): number {
  const ems = [...text].reduce((sum, letter) => sum + (WIDTHS.find(([set]) => set.test(letter))?.[1] ?? 0.575), 0);
  return Math.ceil(ems * size * (isBold ? 1.12 : 1));
}

/** The text of a box. */
export interface Label {
  title: string;
  /** On the same line as the title. */
  beside: string;
  lines: string[];
}

/** `isCompact` moves the first line up beside the title. */
export function labelOf({ name, lines, isDown }: Part, isCompact = false): Label {
  return {
    title: isDown ? `${name} ✗ DOWN` : name,
    beside: (isCompact && lines[0]) || '',
    lines: lines.slice(isCompact ? 1 : 0),
  };
}

export function boxWidth({ title, beside, lines }: Label): number {
  const first = textWidth(title, { isBold: true }) + (beside ? textWidth(` ${beside} `) : 0);
  return 2 * PADDING + Math.max(first, ...lines.map((line) => textWidth(line)));
}

export function boxHeight({ lines }: Label): number {
  return 2 * PADDING + LINE_HEIGHT * (1 + lines.length);
}

/** What follows a node's name. */
export function noteOn({ role, status }: PictureNode): string {
  return status ? `${role}: ${status.toUpperCase()}` : role;
}
