import { badInput } from '../../util/errors.js';

/**
 * Applies LAB_MIRRORS, a list of HOST=URL separated by commas. The URL replaces https://HOST.
 * The host `*` matches all other hosts. Their files are at URL/HOST.
 */
export function mirrored(url: string): string {
  const { host, pathname, search } = new URL(url);
  const mirrors = parseMirrors(process.env.LAB_MIRRORS ?? '');
  const own = mirrors.get(host);
  if (own) return `${own}${pathname}${search}`;
  const general = mirrors.get('*');
  return general && !isLoopbackUrl(url) ? `${general}/${host}${pathname}${search}` : url;
}

export function isLoopbackUrl(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

function parseMirrors(setting: string): Map<string, string> {
  const entries = setting.split(/[,\s]+/).filter(Boolean);
  return new Map(
    entries.map((entry) => {
      const [, host, url] = /^([^=]+)=(https?:\/\/.+?)\/*$/.exec(entry) ?? [];
      if (host && url && URL.canParse(url)) return [host, url];
      throw badInput(
        `LAB_MIRRORS has an invalid entry: "${entry}".`,
        'Write HOST=URL, such as dl.k8s.io=https://mirror.example.',
      );
    }),
  );
}
