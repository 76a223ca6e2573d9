export interface ImageReference {
  registry: string;
  repository: string;
  /** A tag or a digest. */
  version: string;
}

const NAME = /^[a-z0-9]+([._-]+[a-z0-9]+)*(\/[a-z0-9]+([._-]+[a-z0-9]+)*)*$/;

/** Reads a reference the way Docker does: `busybox` is docker.io/library/busybox:latest. */
export function parseReference(text: string): ImageReference | undefined {
  const match = /^(?:([\w.-]+(?::\d+)?)\/)?([^:@]+)(?::(\w[\w.-]{0,127}))?(?:@(sha256:[\da-f]{64}))?$/.exec(text);
  if (!match) return undefined;
  const [, first, rest = '', tag, digest] = match;
  const hasRegistry = first !== undefined && (/[.:]/.test(first) || first === 'localhost');
  const registry = hasRegistry ? first : 'docker.io';
  const name = first === undefined || hasRegistry ? rest : `${first}/${rest}`;
  if (!NAME.test(name)) return undefined;
  const repository = registry === 'docker.io' && !name.includes('/') ? `library/${name}` : name;
  return { registry, repository, version: digest ?? tag ?? 'latest' };
}

export function formatReference({ registry, repository, version }: ImageReference): string {
  return `${registry}/${repository}${version.includes(':') ? '@' : ':'}${version}`;
}
