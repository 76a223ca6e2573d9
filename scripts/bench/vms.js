// The benchmark's rows for VMs: two nodes on the qemu provider, under emulation. `npm run bench -- --vms` runs it in
// the VM rig. Each row is one run, because a run takes many minutes.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { formatBytes, table } from '../../dist/util/text.js';
import { addPackagesToCache, lab, labJson, oneNodeLab } from '../../test/vm/lab.js';

const { LAB_HOME, RIG_DIR } = process.env;
const seconds = {};

async function timed(what, ...args) {
  const { stderr, durationMs } = await lab(...args);
  if (stderr.includes('does not pass')) throw new Error(stderr);
  seconds[what] = durationMs / 1000;
  console.error(`${stderr.match(/^.+: done .+$/gm)?.join('\n')}\n${what}: ${seconds[what].toFixed(0)} s`);
}

/** All that came in on the NAT NIC. That is SSH, and on cp1 also the host's calls to the API. */
async function bytesSentTo(node) {
  return Number((await lab('ssh', node, 'cat', '/sys/class/net/enp0s3/statistics/rx_bytes')).stdout);
}

/** CPU seconds since the boot, as the guests count them. SSH sessions run lab's commands, and kubeadm. */
async function cpuOfNodes() {
  const groups = { all: '.', pods: 'kubepods.slice' };
  for (const unit of ['kubelet', 'containerd', 'ssh']) groups[unit] = `system.slice/${unit}.service`;
  const files = Object.values(groups).map((group) => `/sys/fs/cgroup/${group}/cpu.stat`);
  const used = [];
  for (const node of ['cp1', 'w1'])
    used.push((await lab('ssh', node, '--', `grep -h usage_usec ${files.join(' ')}`)).stdout.match(/\d+/g));
  const sumOf = (index) => used.reduce((sum, node) => sum + node[index] / 1e6, 0);
  return Object.keys(groups).map((name, index) => `${name} ${sumOf(index).toFixed(0)}`);
}

await addPackagesToCache();
const file = path.join(RIG_DIR, 'vms.yaml');
await writeFile(file, 'os: debian\ncni: vxlan\nworkers: 1\n');

// Whatever the cache lacks is made now. The first lab also saves the images that it unpacks.
await timed('first up, one bare node', 'up', await oneNodeLab('first', 'bare: true\n'), '--provider', 'qemu');
await lab('destroy', '--yes');
await timed('up', 'up', file, '--provider', 'qemu');
console.error(`CPU seconds in up: ${(await cpuOfNodes()).join(', ')}`);
const sent = Math.max(await bytesSentTo('cp1'), await bytesSentTo('w1'));
await timed('check', 'check');
await timed('snapshot save', 'snapshot', 'save', 'healthy');
await timed('snapshot restore', 'snapshot', 'restore', 'healthy');
const { stdout: sizes } = await execa({ cwd: path.join(LAB_HOME, 'labs/vms/nodes') })`du -sh cp1 w1`;
console.error(`on disk, with the snapshot:\n${sizes}\nsent to a VM: ${formatBytes(sent)}`);
await lab('destroy', '--yes');

const baseline = execa(process.execPath, [path.join(import.meta.dirname, 'baseline.js'), 'vm-baseline']);
seconds.baseline = Number((await baseline.finally(() => labJson('destroy', '--yes'))).stdout);

const ratio = (what, base) => `${(seconds[what] / seconds[base]).toFixed(2)} x ${base}`;
const remarks = {
  up: `${ratio('up', 'baseline')}; at most ${formatBytes(sent)} sent to a VM`,
  'snapshot restore': ratio('snapshot restore', 'up'),
};
const rows = Object.entries(seconds).map(([what, time]) => [what, time.toFixed(0), remarks[what] ?? '']);
console.log(table([['ON VMS', 'SECONDS', ''], ...rows]));
