/** The hosts that an OpenSSH configuration names outright. A pattern names none. */
export function hostsIn(config: string): string[] {
  const names = [...config.matchAll(/^[ \t]*host[ \t=]+([^#\n]*)/gim)].flatMap(([, list = '']) => list.split(/[\s"]+/));
  return [...new Set(names.filter((name) => /^[^-!*?][^*?]*$/.test(name)))];
}
