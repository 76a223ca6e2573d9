import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'ava';
import { partsOf } from '../../../dist/artifacts/bundle/parts.js';
import { planOf } from '../../helpers/plans.js';

test('an image archive is the same part until its content changes', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'lab-parts-'));
  t.teardown(() => rm(folder, { recursive: true }));
  const archive = join(folder, 'probe.tar');
  const plan = planOf(`cni: vxlan\nimages: {probe: ${JSON.stringify(archive)}}`, { source: 'packages' });
  const key = async () => (await partsOf(plan, true)).find((part) => part.key.startsWith('image-probe')).key;

  await writeFile(archive, 'one');
  const first = await key();
  t.is(await key(), first);
  await writeFile(archive, 'another');
  t.not(await key(), first);
});
