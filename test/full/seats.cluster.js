// A server and a student's laptop, each a network namespace, with one cable between them and no other.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { assertAllPass, containerLab, traces } from '../helpers/cluster.js';
import { isRoot, lacking, noClusters, unless } from '../helpers/host.js';
import { emptyNetwork } from '../helpers/network.js';
import { bundled } from '../helpers/tools.js';

const reasons = [noClusters, !isRoot && 'needs root, to make networks', lacking('ssh')];
const test = unless(ava, ...reasons);
const SERVER = '198.51.100.1';
const sizes = (process.env.LAB_TEST_SEATS ?? '1,2').split(',').map(Number);
const lab = containerLab();
const handout = (seat) => path.join(lab.folder, 'handouts', `seat-0${seat}`);
const teardowns = [];
let [server, laptop] = [];

ava.after.always(async () => {
  await lab.destroyAll();
  for (const teardown of teardowns) teardown();
});

async function classOf(size, ...flags) {
  await writeFile(
    path.join(lab.folder, 'roster.csv'),
    `id,name\n${Array.from({ length: size }, (_, index) => `s${index + 1},Student ${index + 1}`).join('\n')}`,
  );
  return lab.json(['class', 'up', 'roster.csv', '--lab', 'vxlan-3node', '--students-get-root', ...flags]);
}

const onLaptop = async (seat, script) =>
  laptop.run(`PATH="${path.dirname(await bundled('kubectl'))}:$PATH"; export KUBECACHEDIR=cache\n${script}`, {
    cwd: handout(seat),
    reject: false,
  });

async function memoryMiB() {
  const [, available] = /MemAvailable: +(\d+)/.exec(await readFile('/proc/meminfo', 'utf8'));
  return Math.round(available / 1024);
}

test('seats listen on loopback until they are told otherwise', async (t) => {
  const lasting = { teardown: (work) => teardowns.push(work) };
  [server, laptop] = [await emptyNetwork(lasting), await emptyNetwork(lasting)];
  await server.run(
    `ip link add wire type veth peer name wire netns ${laptop.pid}; ip address add ${SERVER}/24 dev wire; ip link set wire up`,
  );
  await laptop.run('ip address add 198.51.100.2/24 dev wire; ip link set wire up');
  lab.command = [...server.enter, ...lab.command];

  const [free, began] = [await memoryMiB(), performance.now()];
  for (const [index, size] of sizes.entries()) {
    const added = Array.from({ length: size - (sizes[index - 1] ?? 0) }, (_, back) => ['--seat', String(size - back)]);
    const result = await classOf(size, ...added.flat());
    t.like(result, { exitCode: 0, ok: true }, JSON.stringify(result, undefined, 2));
    const load = (await readFile('/proc/loadavg', 'utf8')).split(' ')[0];
    t.log(
      `${size} seats: ${Math.round((performance.now() - began) / 1000)} s, ${free - (await memoryMiB())} MiB, load ${load}`,
    );
  }
  t.notRegex((await server.run("ss -Htln | awk '{print $4}'")).stdout, /^(?!127\.0\.0\.1:)/m);
});

test('all seats pass their checks at once', async (t) => {
  for (const { name } of (await lab.json(['list'])).labs.filter(({ exists }) => exists))
    assertAllPass(t, await lab.json(['check', name]));
});

test('a handout is followed from another computer', async (t) => {
  const second = ['--seat', 's1', '--seat', 's2'];
  t.like(await classOf(sizes.at(-1), '--listen', SERVER, ...second), { exitCode: 0 });
  t.like(await lab.json(['class', 'break', 'mystery', ...second]), { exitCode: 0 });
  const commands = (await readFile(path.join(handout(1), 'README.txt'), 'utf8')).match(/^ {4}.+/gm);
  const { exitCode, all } = await onLaptop(1, commands.join('\n'));
  t.is(exitCode, 0, all);
  t.regex(all, /Find an unknown fault[\s\S]*The lab is now broken[\s\S]*cp1 +Ready +control-plane/);
});

test("one seat's key and kubeconfig are refused by another", async (t) => {
  const stolen = await onLaptop(
    2,
    `sed 's#IdentityFile key#IdentityFile ../seat-01/key#' ssh_config >other; ssh -F other -o BatchMode=yes cp1 true`,
  );
  t.regex(stolen.all, /Permission denied \(publickey/);
  t.is((await onLaptop(2, 'ssh -F ssh_config w1 uname -n')).stdout, 'w1');
  const [, theirs] = /server: (\S+)/.exec(await readFile(path.join(handout(2), 'kubeconfig'), 'utf8'));
  const kubectl = (...flags) =>
    onLaptop(
      1,
      `kubectl --kubeconfig kubeconfig --server ${theirs} --tls-server-name kubernetes ${flags} get --raw /api/v1/nodes`,
    );
  t.regex((await kubectl()).all, /signed by unknown authority/);
  t.regex((await kubectl('--insecure-skip-tls-verify')).all, /must be logged in|system:anonymous/);
});

test('neighbours have different faults, and the teacher grades them', async (t) => {
  const { students } = await lab.json(['class', 'report']);
  t.not(students[0].marks.at(-1).scenario, students[1].marks.at(-1).scenario);

  t.like(await lab.json(['class', 'break', '2', '--seat', '1', '--seat', '2', '--yes']), { exitCode: 0 });
  const repair =
    'systemctl disable --now hardening; rm /etc/systemd/system/hardening.service /etc/sysctl.d/99-zz-*; sysctl -w net.ipv4.ip_forward=1';
  t.is((await onLaptop(1, `ssh -F ssh_config w1 "sudo sh -ec '${repair}'"`)).exitCode, 0);
  t.like(await lab.json(['class', 'grade', '--seat', '1', '--seat', '2']), {
    exitCode: 1,
    seats: [{ ok: true }, { ok: false }],
  });
  t.like(await lab.json(['class', 'reset', '--seat', 's2', '--yes']), {
    exitCode: 0,
    seats: [{ detail: 'ip-forward-off' }],
  });
});

test('a seat that fails stops no other, and destroy leaves only the grades', async (t) => {
  await writeFile(path.join(lab.home, 'labs/seat-01/state.json'), '{');
  const { seats } = await lab.json(['class', 'reset', '--healthy', '--seat', '1', '--seat', '2', '--yes']);
  t.like(seats, [{ ok: false }, { ok: true }]);
  t.regex(seats[0].detail, /damaged/);

  t.like(await lab.json(['class', 'destroy', '--yes']), { exitCode: 0 });
  t.deepEqual([await traces(lab, 'seat-01'), await traces(lab, 'seat-02')], [[], []]);
  t.is((await server.run('ss -Htln')).stdout, '');
  t.like(await lab.json(['class', 'report']), {
    gradedBy: 'teacher',
    warning: undefined,
    students: [{ repaired: 1 }, { repaired: 0, stuckAt: 'out-of-the-pod' }],
  });
});
