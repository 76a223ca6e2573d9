import { decodeHTMLStrict } from 'entities/decode';

/** Also as `cat -v`, JSON and syslog spell the escape character, or with it lost. */
const COLOUR = /(?:[^\P{Cc}\t]|\^\[|\\u001b|\\x1b|\\e|[\\#]033|␛)\[[\d;?]{0,20}[a-z]|\[\d[\d;]{0,12}m(?!\])/giu;
const WINDOW_TITLE = /\p{Cc}\]\d\d?;\P{Cc}{0,200}\p{Cc}\\?/gu;

const FULL_WIDTH = /[\uff01-\uff5e]/g;

/** Undoes what terminals, editors and web pages do to characters. */
export function plainCharacters(line: string): string {
  const decoded = line.includes('&') ? decodeHTMLStrict(decodeHTMLStrict(line)) : line;
  const uncoloured = decoded.replace(COLOUR, '').replace(WINDOW_TITLE, '');
  if (!/[^ -~]/.test(uncoloured)) return uncoloured;
  return uncoloured
    .replace(/\s/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
    .replace(/[“”„«»]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/(?<= )[–—](?=[a-z])/g, '--')
    .replace(/[‐-―−]/g, '-');
}

export function withoutQuoteMarks(line: string): string {
  return line.replace(/^ {0,8}(?:> ?){1,20}/, '');
}

/** Markdown's marks, and the backslashes of a quoted message. An octet that a script computes becomes a masked one. */
export function withoutMarkup(line: string): string {
  const cells = /^\s*[|│]/.test(line) ? line.replace(/[|│]/g, ' ') : line;
  return cells
    .replace(/^\s*(?:```|~~~)[\w-]*\s*$/, '')
    .replace(/(?<=\d\.)(?:#\{[^{}]{1,30}\}|\$\{?\w{1,20}\}?|(?<="\d{1,3}\.\d{1,3}\.\d{1,3}\.)(?="))/g, 'x')
    .replace(/`+|(?<![.*])\*\*(?![.*])/g, '')
    .replace(/\[([^[\]]{1,100})\]\((?:https?|mailto):[^ ()]{1,200}\)/g, (link, label: string) =>
      /^[\w.:/@-]+$/.test(label) ? label : link,
    )
    .replace(/\\+(["_*[\]<>#-])?/g, (slashes, escaped?: string) => escaped ?? slashes)
    .replace(/\\t|\s+/g, ' ')
    .trim();
}

/** Go prints a []byte as its numbers, which is how the kubelet logs a CNI config that it rejects. */
export function withBytesDecoded(text: string): string {
  return text.replace(/\[((?:\d{1,3}[\s>]{1,6}){12,4000}\d{0,3})\]?/g, (whole, list: string) => {
    const bytes = (list.match(/\d+/g) ?? []).map(Number);
    if (!bytes.every((byte) => (byte >= 32 && byte < 127) || [9, 10, 13].includes(byte))) return whole;
    const lineEnds = list.replace(/[^\n]/g, '');
    return `${String.fromCharCode(...bytes).replace(/\s+/g, ' ')}${lineEnds}`;
  });
}
