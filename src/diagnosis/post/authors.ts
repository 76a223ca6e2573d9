import type { Line } from './lines.js';

/** The headings of replies in forums and mail, and the words with which people start to describe their own cluster. */
const NEW_AUTHOR = [
  /^(?:\S{1,40} ){0,3}(?:commented|replied|answered)(?:(?: on| at)? (?:\w{3,9} )?\d|:)/i,
  /^(?:\S{1,40} )?(?:commented|replied)$/,
  /^(?:(?:reply|answer|comment|post) (?:#?\d+|(?:from|by) \S+)|(?:another|second|other) (?:user|poster))(?: \(.{1,40}\))?:/i,
  /^(?:On .{6,80} )?\S.{0,60} wrote:$/,
  /^(?:#+ |-+ |=+ )?(?:\d+ answers?|(?:reply|answer|comment)(?: #?\d+| (?:from|by) .{1,40})?):?(?: -+| =+)?$/i,
  /^@?[\w.-]{2,30} [(·•-] ?(?:\d+ \w+ ago|\w{3,9} \d{1,2},? \d{4}|\d{4}-\d\d-\d\d)/,
  /^(?:@?[\w.-]{2,30}[:,] )?(?:\+1\b|me too|same (?:here|for me|(?:issue|problem|error|thing) (?:here|for me|on my|with my)))/i,
  /^(?:@?[\w.-]{2,30}[:,.] )?(?:I|we)(?:'m|'ve|'re| am| are)? (?:also |too )?(?:ha|get|got|see|hit|fac|ran|run|experienc)\w* (?:into )?(?:exactly )?(?:the|this|a) (?:exact )?(?:same|similar) (?:issue|problem)/i,
  /^(?:\S{1,30} ){0,4}(?:on|in) (?:my|our|a|an) ?(?:other|second|different|own|old|work) cluster/i,
];

/** Each costs a pass of all rules, so those beyond this many are read as one. */
const MAX_AUTHORS = 100;

/** Splits a thread where the author or the cluster changes. */
export function splitByAuthor(lines: Line[]): Line[][] {
  const parts: Line[][] = [[]];
  for (const line of lines) {
    if (parts.length < MAX_AUTHORS && isNewAuthor(line)) parts.push([]);
    parts.at(-1)?.push(line);
  }
  return parts.filter((part) => part.length > 0);
}

function isNewAuthor({ text }: Line): boolean {
  return NEW_AUTHOR.some((form) => form.test(text));
}
