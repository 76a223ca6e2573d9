/** YAML's own rule: a byte order mark, or else the zero half of the first character. */
export function encodingOf([first, second]: Uint8Array): string {
  // A log that was truncated while in use begins with a run of NUL bytes.
  if (first === 0 && second === 0) return 'utf-8';
  if (first === 0xff || second === 0) return 'utf-16le';
  if (first === 0xfe || first === 0) return 'utf-16be';
  return 'utf-8';
}
