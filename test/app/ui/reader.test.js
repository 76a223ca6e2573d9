import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { LabReader } from '../../../dist/app/ui/reader.js';
import { withLabLock } from '../../../dist/cluster/lab/state.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { renderTemplate } from '../../../dist/util/template.js';
import { labCommand } from '../../helpers/command.js';
import { isRoot, lacking, unless } from '../../helpers/host.js';
import { runAsRoot } from '../../helpers/tools.js';
import { storeLab } from '../cli/stored-lab.js';

unless(test, process.platform !== 'linux' && 'needs Linux')(
  'a halted, busy, damaged and destroyed lab are told apart',
  async (t) => {
    const lab = labCommand();
    process.env.LAB_HOME = lab.home;
    const folder = await storeLab(lab, 'stored');
    const reader = new LabReader('stored');
    t.like(await reader.read(), { power: 'halted', command: undefined, picture: { nodes: [{ status: 'stopped' }] } });

    process.argv[2] = 'up';
    t.like(await withLabLock('stored', silentProgress, () => reader.read()), { power: 'halted', command: 'up' });

    await writeFile(path.join(folder, 'state.json'), '{"version": 1, "spec": 1}');
    const { power, error } = await reader.read();
    t.is(power, 'unknown');
    t.regex(error, /damaged/);

    await rm(folder, { recursive: true });
    t.like(await reader.read(), { power: 'destroyed' });
  },
);

unless(
  test,
  !isRoot && 'needs root',
  lacking('nft'),
  lacking('iptables'),
)("a node's checksum follows its routes and firewall, and not its traffic or its pods", async (t) => {
  const changes = [
    ['ip route add 10.1.0.0/16 dev lo', true],
    ['iptables -A OUTPUT -p udp -j ACCEPT', true],
    ['echo > /dev/udp/127.0.0.1/9', false],
    ['iptables -N CNI-1234; iptables -A OUTPUT -j CNI-1234', false],
    ['ip link add veth1 up type veth peer name veth2', false],
    ['iptables -P FORWARD DROP', true],
    ['nft add table inet firewalld', true],
    ['nft add chain inet firewalld input', true],
    ['ip rule add from 10.1.0.0/16 table 7', true],
  ];
  const read = renderTemplate('ui/read-node.sh', { listDevices: '' });
  const script = ['ip link set lo up', ...changes.map(([change]) => change)].map((line) => `${line}\n${read}`);
  const isolated = ['unshare', '--net', '--pid', '--fork', '--mount-proc', 'bash', '-e', '-o', 'pipefail', '-c'];
  const { stdout, all, exitCode } = await runAsRoot([...isolated, script.join('\n')]);
  t.is(exitCode, 0, all);
  const sums = stdout.match(/^[0-9a-f]{64}/gm);
  t.deepEqual(
    changes.map(([change], index) => [change, sums[index] !== sums[index + 1]]),
    changes,
  );
});
