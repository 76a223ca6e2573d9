import { chmod } from 'node:fs/promises';
import path from 'node:path';
import { hostArchitecture } from '../../../util/platform.js';
import { findProgram } from '../../../util/programs.js';
import { download, publishedChecksum } from '../../cache/download.js';
import type { DownloadNote } from '../../cache/retry.js';

const RELEASE = 'https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0';
const NAMES = { amd64: 'micromamba-linux-64', arm64: 'micromamba-linux-aarch64' };

/** The URL that must answer for lab to get micromamba. There is none where the host has its own. */
export function micromambaChecksumUrl(): string | undefined {
  return findProgram('micromamba') ? undefined : `${RELEASE}/${NAMES[hostArchitecture()]}.sha256`;
}

/** The host's own micromamba, or the official release, downloaded into `folder`. Nothing is installed. */
export async function ensureMicromamba(folder: string, offline: boolean, note: DownloadNote): Promise<string> {
  const installed = findProgram('micromamba');
  if (installed) return installed;
  const name = NAMES[hostArchitecture()];
  const [url, to] = [`${RELEASE}/${name}`, path.join(folder, 'micromamba')];
  const options = {
    offline,
    note: (status: string, isRetry?: boolean): void => note(`micromamba, ${status}`, isRetry),
  };
  await download({ ...options, url, to, checksum: await publishedChecksum(`${url}.sha256`, name, options) });
  await chmod(to, 0o755);
  return to;
}
