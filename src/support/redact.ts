const SECRETS: [pattern: RegExp, replacement: string][] = [
  [/\b([a-z0-9]{6})\.[a-z0-9]{16}/g, '$1.[secret]'],
  [/(-----BEGIN [A-Z ]*PRIVATE KEY-----)[^-]*/g, '$1[secret]'],
  [/(client-key-data: |--certificate-key )\S+/g, '$1[secret]'],
];

/** Takes bootstrap tokens and private keys out of text that is about to be logged or shown. */
export function redact(text: string): string {
  return SECRETS.reduce((clean, [pattern, replacement]) => clean.replace(pattern, replacement), text);
}
