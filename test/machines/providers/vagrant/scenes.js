// Each scene is played twice: in the rig, against the real tools, to record what they say
// (`npm run test:vm -- --record`), and in `npm test`, against that recording.
import { once } from 'node:events';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { parseLabFile } from '../../../../dist/config/labfile/index.js';
import { planLab } from '../../../../dist/config/plan/index.js';
import { libvirtOn } from '../../../../dist/machines/providers/libvirt/index.js';
import { virtualboxOn } from '../../../../dist/machines/providers/virtualbox/index.js';
import { wrapForVirtualBox } from '../../../../dist/machines/providers/virtualbox/wrap.js';
import { sha256 } from '../../../../dist/util/files.js';

const ONE_NODE = 'os: debian\ncni: vxlan\nworkers: 0\n';

/** In the order in which they are recorded. `env` is for the rig's VBoxManage. */
export const SCENES = {
  'virtualbox-life': { play: (stage) => life(stage, 'virtualbox') },
  'libvirt-life': { play: (stage) => life(stage, 'libvirt') },
  'virtualbox-hung': { play: (stage) => hung(stage, 'virtualbox') },
  'virtualbox-no-driver': { play: noDriver, env: { RIG_REAL_STARTVM: '1' } },
  'virtualbox-too-new': { play: tooNew, env: { RIG_VIRTUALBOX_SERIES: '7.2' } },
  'virtualbox-port-taken': { play: portTaken },
  'virtualbox-bad-boxes': { play: badBoxes },
  'virtualbox-arm64': { play: wrapForArm },
  'libvirt-stopped': { play: async (stage) => (await labOn(stage, 'libvirt')).provider.doctor(), withoutLibvirt: true },
};

async function life(stage, name) {
  const { provider, machines, progress, planWith } = await labOn(stage, name);
  const seen = { doctor: await provider.doctor(machines.plan), states: [] };
  machines.plan = planWith(await provider.chooseNat(machines, machines.plan));
  const steps = [
    () => {},
    () => provider.start(machines, progress),
    // On libvirt the running machine moves to the restarted network.
    () => provider.start({ ...machines, offline: name !== 'libvirt' }, progress),
    () => provider.halt(machines, progress),
    async () => {
      for (const action of ['save', 'restore', 'delete']) await provider.snapshots[action](machines, 'first');
    },
    () => provider.destroy(machines, progress),
  ];
  for (const step of steps) {
    await step();
    seen.states.push((await provider.status(machines)).cp1);
  }
  return seen;
}

async function hung(stage, name) {
  const lab = await labOn(stage, name);
  lab.machines.timeoutScale = 0.04;
  return startAndDestroy(lab);
}

async function noDriver(stage) {
  const lab = await labOn(stage, 'virtualbox');
  const first = await failureOf(lab.provider.start(lab.machines, lab.progress));
  await rm(join(stage.dir, '.vagrant'), { recursive: true, force: true });
  const withoutRecords = await startAndDestroy(lab);
  return { first, withoutRecords, left: await lab.provider.status(lab.machines) };
}

async function tooNew(stage) {
  const lab = await labOn(stage, 'virtualbox');
  return { doctor: await lab.provider.doctor(), failure: await startAndDestroy(lab) };
}

async function portTaken(stage) {
  const lab = await labOn(stage, 'virtualbox');
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  lab.machines.forwards[0].host = squatter.address().port;
  return startAndDestroy(lab).finally(() => squatter.close());
}

async function badBoxes(stage) {
  const junk = 'This is no disk.\n';
  const failures = {};
  for (const file of ['junk.qcow2', 'junk.box']) {
    await writeFile(join(stage.dir, file), file + junk);
    const box = `box: {url: ${file}, checksum: "${sha256(file + junk)}"}`;
    failures[file] = await startAndDestroy(await labOn(stage, 'virtualbox', box));
  }
  failures.absent = await startAndDestroy(await labOn(stage, 'virtualbox', 'box: {name: bento/ubuntu-24.04}'));
  return failures;
}

/** VBoxManage describes and exports an Arm machine on any host. */
async function wrapForArm({ host, dir, copyDisk }) {
  await copyDisk(join(dir, 'image.img'));
  await mkdir(join(dir, 'contents'));
  await wrapForVirtualBox({ ...host, arch: () => 'arm64' }, join(dir, 'image.img'), join(dir, 'contents'));
}

async function labOn({ host, dir, said, keys }, name, more = '') {
  const id = 'demo-a1b2c3';
  const planWith = (nat) =>
    planLab(parseLabFile(ONE_NODE + more, join(dir, 'demo.yaml')), { provider: name, id, nat }).plan;
  // On libvirt a forward would start a real relay to the address in the recording.
  const forwards = name === 'libvirt' ? [] : [{ node: 'cp1', guest: 22, host: 42022 }];
  return {
    provider: { virtualbox: virtualboxOn, libvirt: libvirtOn }[name](host),
    planWith,
    machines: { id, dir, plan: planWith(), keys, forwards, offline: true, timeoutScale: 6 },
    progress: { step: (_title, work) => work(() => {}), say: (line) => said.push(line), log: () => {} },
  };
}

async function startAndDestroy({ provider, machines, progress }) {
  const failure = await failureOf(provider.start(machines, progress));
  await provider.destroy(machines, progress);
  return failure;
}

const failureOf = (work) => work.catch((error) => error);
