import { createReadStream } from 'node:fs';
import type { BundleFile } from '../../artifacts/bundle/index.js';
import { packedFile } from '../../artifacts/bundle/packed.js';
import { BUNDLE_ON_NODE } from '../../machines/providers/provider.js';
import { formatBytes, shellQuote } from '../../util/text.js';
import { mapConcurrently } from '../../util/wait.js';
import type { StepContext } from './step.js';

const SECONDS_FOR_A_FILE = 300;
// Node's pool of threads has four.
const PACKED_AT_ONCE = 3;

/** Copies those of the wanted files that the node lacks. A file gets its name there only once its checksum is right. */
export async function deliver(
  { lab, remote, note }: Pick<StepContext, 'lab' | 'remote' | 'note'>,
  isWanted: (file: BundleFile) => boolean,
): Promise<void> {
  const { bundle } = lab;
  if (!bundle) throw new Error('the lab has no bundle');
  const present = (await remote.attempt(`cd ${BUNDLE_ON_NODE} && ls -d */*`)).stdout.split('\n');
  const lacking = bundle.files.filter((file) => isWanted(file) && !present.includes(file.path));
  const parcels = await mapConcurrently(PACKED_AT_ONCE, lacking, async (file) => ({
    file,
    packed: await packedFile(bundle, file),
  }));
  const total = formatBytes(parcels.reduce((sum, { packed }) => sum + packed.size, 0));
  let sent = 0;
  for (const { file, packed } of parcels) {
    // Paused, so that counting does not set it flowing before the node listens.
    const input = createReadStream(packed.path).pause();
    input.on('data', ({ length }) => {
      sent += length;
      note(`${remote.node} has ${formatBytes(sent)} of ${total}`);
    });
    await remote
      .run(accept(file), { input, seconds: SECONDS_FOR_A_FILE, advice: ['Run `lab up` again to copy it again.'] })
      .catch(async (error: unknown) => {
        await packed.discard();
        throw error;
      })
      .finally(() => input.destroy());
  }
}

function accept({ path, sha256 }: BundleFile): string {
  return `file=${shellQuote(`${BUNDLE_ON_NODE}/${path}`)}
mkdir -p "\${file%/*}"
draft=$(mktemp -p ${BUNDLE_ON_NODE} .draft-XXXXXX); trap 'rm -f "$draft"' EXIT
gzip -d >"$draft"
echo "${sha256}  $draft" | sha256sum --check --quiet
chmod 755 "$draft"; mv "$draft" "$file"`;
}
