// One student's computer, from the stick to the teacher's report.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { assertAllPass, containerLab, idsWith } from '../helpers/cluster.js';
import { temporaryFolder } from '../helpers/command.js';
import { isRoot, noClusters, unless } from '../helpers/host.js';
import { emptyNetwork } from '../helpers/network.js';
import { runAsRoot } from '../helpers/tools.js';

const reasons = [noClusters, !isRoot && 'needs root, to take the network away'];
const test = unless(ava, ...reasons);
const [stick, cache] = [temporaryFolder(), temporaryFolder()];
const lab = containerLab({ LAB_CACHE: cache, LAB_SOURCE: '' });
const fromStick = [process.execPath, path.join(stick, 'lab/bin/lab.cjs')];
const kindsOf = ({ hops }, leg) => hops.filter((hop) => hop.leg === leg).map(({ node, kind }) => `${node} ${kind}`);

ava.after.always(async () => {
  if (reasons.some(Boolean)) return;
  await lab.destroyAll();
  await runAsRoot(['rm', '-rf', '--one-file-system', path.join(cache, 'roots')]);
});

async function succeed(t, ...args) {
  const result = await lab.json(args);
  t.is(result.exitCode, 0, result.stderr);
  return result;
}

test('a kit fills an empty cache, and a lab boots from it with no network', async (t) => {
  const made = await containerLab().json(['bundle', 'create', 'vxlan-3node', '--out', stick]);
  t.is(made.exitCode, 0, made.stderr);
  lab.command = [...(await emptyNetwork(t)).enter, ...fromStick];
  try {
    await succeed(t, 'bundle', 'import', stick);
    assertAllPass(t, await lab.json(['up']));
    await succeed(t, 'halt');
  } finally {
    lab.command = fromStick;
  }
});

test('a course starts, and a student who does nothing hands that in', async (t) => {
  const refused = await lab.json(['class', 'start', '--student', 's3']);
  t.regex(refused.stderr, /This uses your lab vxlan-3node for the course[\s\S]*--yes/);
  t.like(await succeed(t, 'class', 'start', '--student', 's3', '--yes'), {
    exercise: 'two-nics',
    stage: 'reading',
    posts: [],
  });
  await succeed(t, 'class', 'hand-in', '--out', 'results/third.json');
  t.regex(
    (await lab(['class', 'start', '--student', 's1'])).stderr,
    /s3 has already started this course on this computer/,
  );
});

test('a trace shows every hop to a service and back', async (t) => {
  const trace = await succeed(t, 'trace', 'probe/w1', 'service/probe-w2');
  const there = [
    'w1 veth',
    'w1 translation',
    'w1 bridge',
    'w1 route',
    'w1 tunnel',
    'w1 nic',
    'w2 nic',
    'w2 tunnel',
    'w2 route',
    'w2 bridge',
    'w2 veth',
  ];
  t.deepEqual(kindsOf(trace, 'request'), there);
  t.like(trace.hops[5].tunnel, { kind: 'VXLAN', from: '192.168.56.21', to: '192.168.56.22', port: 8472 });
  t.deepEqual([kindsOf(trace, 'answer')[0], trace.hops.at(-1).from], ['w2 veth', trace.dialled]);

  t.deepEqual(kindsOf(await succeed(t, 'trace', 'w1', 'service/kubernetes'), 'request').slice(-2), [
    'w1 nic',
    'cp1 nic',
  ]);
  t.like(await lab.json(['trace', 'w1', 'w2:9']), { exitCode: 1, outcome: 'refused' });
  t.like(await lab.json(['trace', 'w1', 'service/kube-dn']), {
    exitCode: 2,
    error: { advice: ['Did you mean service/kube-dns?'] },
  });
  t.is(await lab.onNode('w1', 'pgrep tcpdump || true; find /run -maxdepth 1 -name "lab-trace*"'), '');
});

test('a trace tells a lost answer from a lost request', async (t) => {
  const rule = 'FORWARD -p tcp --sport 8080 -j DROP';
  await lab.onNode('w2', `iptables -I ${rule}`);
  const trace = await lab.json(['trace', 'probe/w1', 'probe/w2']);
  await lab.onNode('w2', `iptables -D ${rule}`);
  t.like(trace, { exitCode: 1, outcome: 'answer-lost' });
  t.like(
    trace.hops.filter(({ isLastSeen }) => isLastSeen),
    [{ leg: 'answer', node: 'w2', device: 'cni0', direction: 'in' }],
  );
});

test('a student who takes a false shortcut does not get on, and can reset', async (t) => {
  await succeed(t, 'class', 'start', '--student', 's2', '--over', '--exercise', 'out-of-the-pod');
  const broken = await succeed(t, 'class', 'next');
  t.regex(broken.posts[0], /Since we hardened w1/);
  t.notRegex(JSON.stringify(broken), /ip-forward-off/);
  await lab.kubectl('cordon', 'w1');
  t.like(await succeed(t, 'class', 'reset', '--yes'), { stage: 'open', posts: broken.posts });
  t.is(await lab.kubectl('get', 'node', 'w1', '-o', 'jsonpath={.spec.unschedulable}'), '');

  t.like(await lab.json(['check']), { exitCode: 1, findings: undefined });
  await lab(['diagnose']);
  await lab.kubectl('cordon', 'w1');
  t.true(idsWith('fail', await lab.json(['class', 'next'])).includes('pods-free'));
  await succeed(t, 'class', 'hand-in', '--out', 'results/second.json');
});

test('a student who repairs it goes on', async (t) => {
  await succeed(t, 'class', 'start', '--student', 'S1', '--over', '--exercise', '2');
  await succeed(t, 'class', 'next');
  await succeed(t, 'hint');
  await lab.onNode(
    'w1',
    'systemctl disable --now hardening; rm /etc/systemd/system/hardening.service /etc/sysctl.d/99-zz-*; sysctl -w net.ipv4.ip_forward=1',
  );
  t.like(await succeed(t, 'class', 'next'), { exercise: 'the-tunnel', stage: 'reading' });
  t.like(await succeed(t, 'class', 'status'), {
    current: 'the-tunnel',
    exercises: [{ state: 'not begun' }, { state: 'repaired' }],
  });
  await succeed(t, 'class', 'hand-in', '--out', 'results/first.json');
});

test('the report tells the three apart, and who handed in nothing', async (t) => {
  await writeFile(path.join(lab.folder, 'roster.csv'), 'ID;Name\ns1;Repairs\ns2;Shortcut\ns3;Idle\ns4;Absent\n');
  const { students } = await succeed(t, 'class', 'report', 'results', '--roster', 'roster.csv');
  t.like(students, [
    { name: 'Repairs', repaired: 1, hints: 1, diagnoses: 0, stuckAt: undefined },
    { name: 'Shortcut', repaired: 0, hints: 0, diagnoses: 1, stuckAt: 'out-of-the-pod' },
    { name: 'Idle', repaired: 0, hasHandedIn: true, minutes: 0 },
    { name: 'Absent', hasHandedIn: false },
  ]);
  t.like(students[1].marks[1], { state: 'false repair', shortcuts: ['pods-free'], resets: 1 });
});
