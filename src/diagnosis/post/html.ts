/** Ends a line of the text without ending a line of the file, so that line numbers stay true. */
export const SOFT_BREAK = '\u2028';

const BLOCKS = /^(?:p|div|br|hr|pre|li|ul|ol|tr|table|h\d|blockquote|article|section|details|summary|title)$/;
const UNSEEN = /^(?:script|style|svg|template|nav|aside|footer)$/;

/**
 * Takes the tags out of a saved page, and keeps its line ends. In plain text, <none> and <node-ip> are
 * words, so only the tags that Markdown allows go.
 */
export function withoutTags(text: string): string {
  const isPage = /^\s{0,99}<(?:!doctype html|html|head|body|\?xml|!--\s?saved)/i.test(text) || text.includes('</html>');
  const tag = isPage
    ? /<(\/?)([a-z!][\w-]{0,40})(?:[\s/][^<>]*)?>/gi
    : /<(\/?)(p|div|br|pre|code|span|a|b|i|em|strong|li|ul|ol|t[rdh]|table|h\d|blockquote|details|summary)(?:[\s/][^<>]*)?>/gi;
  const kept: string[] = [];
  let position = 0;
  let hiddenBy: string | undefined;
  for (const { 0: whole, 1: slash, 2: typed = '', index } of text.matchAll(tag)) {
    const name = typed.toLowerCase();
    const before = text.slice(position, index);
    kept.push(hiddenBy ? lineEnds(before) : before, lineEnds(whole), gapFor(name));
    position = index + whole.length;
    if (slash && name === hiddenBy) hiddenBy = undefined;
    else if (!slash && UNSEEN.test(name) && !whole.endsWith('/>')) hiddenBy ??= name;
  }
  return kept.join('') + text.slice(position);
}

const lineEnds = (text: string): string => text.replace(/[^\n]+/g, '');

function gapFor(name: string): string {
  if (BLOCKS.test(name)) return SOFT_BREAK;
  return name === 'td' || name === 'th' ? ' ' : '';
}
