import { createReadStream } from 'node:fs';
import { BUNDLE_DISK_LABEL, nameOnDisk } from '../../artifacts/bundle/disk.js';
import type { BundleFile } from '../../artifacts/bundle/index.js';
import { packedFile } from '../../artifacts/bundle/packed.js';
import { BUNDLE_ON_NODE } from '../../machines/providers/provider.js';
import { renderTemplate } from '../../util/template.js';
import { formatBytes, shellQuote } from '../../util/text.js';
import { mapConcurrently } from '../../util/wait.js';
import type { StepContext } from './step.js';

const SECONDS_FOR_A_FILE = 300;
// Node.js has four worker threads.
const PACKED_AT_ONCE = 3;

/** Gives the node the wanted files that it lacks: from the bundle's disk if it has one, and otherwise over SSH. */
export async function deliver(
  { lab, remote, note }: Pick<StepContext, 'lab' | 'remote' | 'note'>,
  isWanted: (file: BundleFile) => boolean,
): Promise<void> {
  const { bundle } = lab;
  if (!bundle) throw new Error('the lab has no bundle');
  const wanted = bundle.files.filter(isWanted);
  const files = wanted.map((file) => ({ path: file.path, name: nameOnDisk(file) }));
  if (files.length === 0) return;
  const fromDisk = withBundleDisk(renderTemplate('node/copy-bundle.sh', { folder: BUNDLE_ON_NODE, files }));
  const lacking = (await remote.run(fromDisk, { seconds: SECONDS_FOR_A_FILE })).split('\n');
  const missing = wanted.filter(({ path }) => lacking.includes(path));
  const archives = await mapConcurrently(PACKED_AT_ONCE, missing, async (file) => ({
    file,
    packed: await packedFile(bundle, file),
  }));
  const total = formatBytes(archives.reduce((sum, { packed }) => sum + packed.size, 0));
  let sent = 0;
  for (const { file, packed } of archives) {
    // Paused, so that counting does not start the stream before the node reads it.
    const input = createReadStream(packed.path).pause();
    input.on('data', ({ length }) => {
      sent += length;
      note(`${remote.node} has ${formatBytes(sent)} of ${total}`);
    });
    await remote
      .run(accept(file), { input, seconds: SECONDS_FOR_A_FILE, advice: ['To retry the copy, run `lab up` again.'] })
      .catch(async (error: unknown) => {
        await packed.discard();
        throw error;
      })
      .finally(() => input.destroy());
  }
}

/** The script finds the disk's files in `$disk`. */
export function withBundleDisk(script: string): string {
  return `${renderTemplate('node/mount-bundle.sh', { label: BUNDLE_DISK_LABEL })}${script}`;
}

/** A file gets its final name only if its checksum is correct. */
function accept({ path, sha256 }: BundleFile): string {
  return `file=${shellQuote(`${BUNDLE_ON_NODE}/${path}`)}
mkdir -p "\${file%/*}"
draft=$(mktemp -p ${BUNDLE_ON_NODE} .draft-XXXXXX); trap 'rm -f "$draft"' EXIT
gzip -d >"$draft"
echo "${sha256}  $draft" | sha256sum --check --quiet
chmod 755 "$draft"; mv "$draft" "$file"`;
}
