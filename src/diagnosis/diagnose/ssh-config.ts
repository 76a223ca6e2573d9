/** The hosts that an OpenSSH configuration lists by name. Patterns are skipped. */
export function hostsIn(config: string): string[] {
  const names = [...config.matchAll(/^[ \t]*host[ \t=]+([^#\n]*)/gim)].flatMap(([, list = '']) => list.split(/[\s"]+/));
  return [...new Set(names.filter((name) => /^[^-!*?][^*?]*$/.test(name)))];
}
