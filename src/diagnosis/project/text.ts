// Text that remembers where in a project each of its lines was written.

/** Stands for whatever cannot be worked out without running the project. It may be a part of a longer text. */
export const UNKNOWN = '\ue000';

const MAX_LENGTH = 2 ** 21;

export interface Place {
  /** Relative to the project's folder, with forward slashes. */
  file: string;
  line: number;
  /** It is reached only under a condition that is unknown. */
  isMaybe?: boolean;
}

export interface Line {
  text: string;
  at: Place;
  /** It stands in for a line of a file that the project downloads, or that a package installs. */
  isStock?: boolean;
}

export const surely = ({ file, line }: Place): Place => ({ file, line });

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** A text that doubles in a loop would fill the memory. */
export const bounded = (text: string): string => (text.length > MAX_LENGTH ? UNKNOWN : text);

export const textOf = (lines: Line[]): string => bounded(lines.map(({ text }) => text).join('\n'));

/** `at` is the place of all lines, or gives the place of each. */
export function linesOf(text: string, at: Place | ((index: number) => Place)): Line[] {
  const texts = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  return texts.map((line, index) => ({ text: line, at: typeof at === 'function' ? at(index) : at }));
}

/** The places of a text whose lines follow each other in a file. */
export const startingAt =
  (first: Place) =>
  (index: number): Place => ({ ...first, line: first.line + index });

export const withoutComments = (lines: Line[]): Line[] => lines.filter(({ text }) => !/^\s*#/.test(text));

/** Finds the line that holds an offset in `textOf(lines)`. */
export function lineFinder(lines: Line[]): (offset: number) => number {
  let end = 0;
  const ends = lines.map(({ text }) => {
    end += text.length + 1;
    return end;
  });
  return (offset) => {
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? 0) > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

export const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Undefined for a pattern that is partly unknown, or that JavaScript cannot read. */
export function regexOf(source: string, flags = ''): RegExp | undefined {
  try {
    return isKnown(source) ? new RegExp(source, flags) : undefined;
  } catch {
    return undefined;
  }
}

/** The source of a regular expression for a shell's pattern. */
export const globSource = (glob: string): string =>
  glob.replace(/\\(.)|\[!|[*?.+^${}()|]/g, (match, quoted?: string) =>
    quoted ? escaped(quoted) : ({ '*': '.*', '?': '.', '[!': '[^' }[match] ?? `\\${match}`),
  );

export const matchesGlob = (text: string, glob: string): boolean =>
  regexOf(`^${globSource(glob)}$`, 's')?.test(text) ?? false;

export const isVagrantfile = (text: string): boolean => /\bVagrant(?:\.configure|::Config\.run)\b/.test(text);
