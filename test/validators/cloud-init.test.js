import path from 'node:path';
import test from 'ava';
import { ensureRootImage } from '../../dist/artifacts/bundle/root-image.js';
import { ensureKeys } from '../../dist/cluster/lab/keys.js';
import { renderSeed } from '../../dist/config/render/cloud-init.js';
import { writeAtomic } from '../../dist/util/files.js';
import { silentProgress } from '../../dist/util/progress.js';
import { temporaryFolder } from '../helpers/command.js';
import { noClusters, offline, source, unless } from '../helpers/host.js';
import { planOf, shippedPlans } from '../helpers/plans.js';
import { runAsRoot } from '../helpers/tools.js';

// The nodes' own cloud-init judges, in a root that lives in memory and has no network.
const IN_THROWAWAY_ROOT = `
  mount -t tmpfs -o size=1g tmpfs "$1"; cd "$1"
  tar -xf "$2"; cp -r "$3" seeds; mount -t proc proc proc
  for file in $(cd seeds; ls); do
    case $file in *network-config) type=network-config ;; *) type=cloud-config ;; esac
    if chroot . cloud-init schema --schema-type $type --config-file /seeds/$file >&2; then echo $file valid; else echo $file invalid; fi
  done`;

unless(test, noClusters)("cloud-init's schema accepts every seed, and would notice a mistake", async (t) => {
  const seeds = temporaryFolder();
  const keys = await ensureKeys(temporaryFolder(), ['cp1']);
  const expected = [];
  for (const [provider, cni] of Object.entries({ virtualbox: 'flannel', container: 'vxlan' })) {
    const plan = planOf(`cni: ${cni}`, { provider });
    const seed = renderSeed(plan, plan.nodes[0], {
      authorizedKey: keys.client.public,
      hostKey: keys.hosts.cp1,
      offline: true,
    });
    for (const name of ['network-config', 'user-data', 'vendor-data']) {
      await writeAtomic(path.join(seeds, `${provider}-${name}`), seed[name]);
      expected.push(`${provider}-${name} valid`);
    }
  }
  const networks = (await shippedPlans())
    .filter(({ os }) => os !== 'flatcar')
    .map((plan) => [`${plan.name}-${plan.provider}-network-config`, renderSeed(plan, plan.nodes[0])['network-config']]);
  // cloud-init takes a second for each, and many differ only in their MAC addresses.
  for (const [name, text] of new Map(
    networks.map((entry) => [entry[1].replace(/macaddress.*/g, ''), entry]),
  ).values()) {
    await writeAtomic(path.join(seeds, name), text);
    expected.push(`${name} valid`);
  }
  await writeAtomic(path.join(seeds, 'wrong-user-data'), '#cloud-config\nwrite_file: []\n');

  const { archive } = await ensureRootImage(source, offline, silentProgress);
  const script = ['sh', '-ec', IN_THROWAWAY_ROOT, 'sh', temporaryFolder(), archive, seeds];
  const { stdout, stderr } = await runAsRoot(['unshare', '--mount', '--net', ...script]);
  t.deepEqual(stdout.split('\n').sort(), [...expected, 'wrong-user-data invalid'].sort(), stderr);
  t.notRegex(stderr, /deprecat/i);
});
