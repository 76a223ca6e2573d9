import path from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { KUBEADM_FIELDS } from '../../dist/config/plan/kubeadm-fields.js';
import { renderKubeadm } from '../../dist/config/render/kubeadm.js';
import { writeAtomic } from '../../dist/util/files.js';
import { temporaryFolder } from '../helpers/command.js';
import { noClusters, source, unless } from '../helpers/host.js';
import { planOf, shippedPlans } from '../helpers/plans.js';
import { bundled } from '../helpers/tools.js';

const withKubeadm = unless(test, noClusters);

async function kubeadm(args, config) {
  const file = path.join(temporaryFolder(), 'kubeadm.yaml');
  await writeAtomic(file, config);
  return execa(await bundled('kubeadm'), ['config', ...args, '--config', file], { reject: false, all: true });
}

const LABS = [
  ['', 'virtualbox'],
  ['workers: 0', 'container'],
  ['controlPlanes: 3\nworkers: 1', 'libvirt'],
  ['os: flatcar\nnetwork: {services: 172.30.0.0/28, pods: 172.31.0.0/22}', 'virtualbox'],
];

for (const [yaml, provider] of LABS) {
  withKubeadm(`kubeadm accepts the files of ${JSON.stringify(yaml)} on ${provider}`, async (t) => {
    const plan = planOf(yaml, { provider, source });
    for (const node of plan.nodes) t.is((await kubeadm(['validate'], renderKubeadm(plan, node))).all, 'ok', node.name);
  });
}

withKubeadm('kubeadm accepts the files of every shipped lab, on every provider that can host it', async (t) => {
  // Many differ only in the cluster's name.
  const texts = (await shippedPlans(source)).flatMap((plan) =>
    [plan.nodes[0], plan.nodes[1], plan.nodes.at(-1)]
      .filter(Boolean)
      .map((node) => renderKubeadm({ ...plan, name: 'lab' }, node)),
  );
  for (const text of new Set(texts)) t.is((await kubeadm(['validate'], text)).all, 'ok', text);
});

withKubeadm('kubeadm would notice a wrong key', async (t) => {
  const plan = planOf('', { source });
  const { all } = await kubeadm(['validate'], renderKubeadm(plan, plan.nodes[0]).replace('podSubnet:', 'podsSubnet:'));
  t.regex(all, /unknown field "networking.podsSubnet"/);
});

const SAMPLES = { string: 'a', integer: 1, number: 0.5, boolean: true, duration: '1s' };

function sampleOf(type) {
  if (typeof type === 'string') return SAMPLES[type];
  if (Array.isArray(type)) return [sampleOf(type[0])];
  // These have a syntax of their own, which kubeadm checks while it decodes.
  const fields = Object.entries(type).filter(([name]) => !['expires', 'timeAdded', 'token'].includes(name));
  return Object.fromEntries(fields.map(([name, inner]) => [name, sampleOf(inner)]));
}

withKubeadm('kubeadm decodes every field that a patch may set, with the type that `plan` asks for', async (t) => {
  const NEWER_THAN_PACKAGES = /unknown field "(memoryReservationPolicy|tlsCurvePreferences)"/g;
  const plan = planOf('', { source });
  for (const [kind, fields] of Object.entries(KUBEADM_FIELDS)) {
    const patch = JSON.stringify({ kind, ...sampleOf(fields) });
    const node = plan.nodes[kind === 'JoinConfiguration' ? 1 : 0];
    const { all } = await kubeadm(['validate'], renderKubeadm({ ...plan, kubeadmPatches: [patch] }, node));
    // The sample values make no sense, which is another error.
    t.notRegex(all.replace(NEWER_THAN_PACKAGES, ''), /unknown field|cannot unmarshal|duration/, kind);
  }
  const wrong = renderKubeadm({ ...plan, kubeadmPatches: ['kind: KubeletConfiguration\nmaxPods: a'] }, plan.nodes[0]);
  t.regex((await kubeadm(['validate'], wrong)).all, /cannot unmarshal/);
});

for (const from of ['upstream', 'packages']) {
  withKubeadm(`kubeadm asks for the images that the ${from} bundle has`, async (t) => {
    const plan = planOf('kubernetes: "1.34"', { source: from });
    const { stdout } = await kubeadm(['images', 'list'], renderKubeadm(plan, plan.nodes[0]));
    // The pause image is containerd's choice, whatever kubeadm lists.
    const asked = stdout.split('\n').filter((image) => !image.includes('/pause:'));
    t.is(asked.length, 6);
    for (const image of asked)
      t.true(
        plan.images.some(({ reference }) => reference === image),
        image,
      );
  });
}
