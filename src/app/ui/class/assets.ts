import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { packageFile } from '../../../util/paths.js';
import { renderTemplate } from '../../../util/template.js';

export interface Asset {
  type: string;
  plain: string;
  gzipped: Buffer;
}

/** By path. They are the same for everyone, say nothing about the class, and need no code. */
export function loadAssets(): Map<string, Asset> {
  // scripts/build.js puts xterm.js there.
  const built = (name: string): string => readFileSync(packageFile('dist', 'bin', name), 'utf8');
  const assets = [
    ['/', 'text/html', renderTemplate('pages/class.html', {})],
    ['/class.css', 'text/css', `${built('xterm.css')}\n${renderTemplate('pages/class.css', {})}`],
    ['/class.js', 'text/javascript', renderTemplate('pages/class.js', {})],
    ['/xterm.js', 'text/javascript', built('xterm.js')],
  ] as const;
  return new Map(assets.map(([path, type, plain]) => [path, { type, plain, gzipped: gzipSync(plain) }]));
}
