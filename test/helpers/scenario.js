import { explain } from '../../dist/diagnosis/explain/index.js';
import { assertAllPass, idsWith } from './cluster.js';

const MOST_LEASES = 15;

export const faultsIn = ({ findings }) =>
  findings.filter(({ confidence }) => confidence !== 'note').map(({ cause }) => cause);

export async function assertHealthy(t, lab) {
  const diagnosis = await lab.json(['diagnose']);
  t.like(diagnosis, { exitCode: 0, ok: true }, JSON.stringify(diagnosis, undefined, 2));
  t.deepEqual(faultsIn(diagnosis), []);
}

/** What the poster would have pasted: their words, then their commands with the output. */
export function pasteOf({ post, commands }) {
  const session = commands.map(({ node, command, output }) => `lab@${node}:~$ ${command}\n${output}`);
  return `${post}\n\n${session.join('\n')}\n`;
}

/** Takes a healthy lab through broken, diagnosed, graded as failing, fixed, graded as passing, and healthy again. */
export async function playScenario(t, lab, { id, causes, needs }) {
  const broken = await lab.json(['break', id, '--yes']);
  try {
    t.like(broken, { exitCode: 0, showsSymptom: true }, broken.stderr);

    const diagnosis = await lab.json(['diagnose']);
    const told = JSON.stringify(diagnosis, undefined, 2);
    t.like(diagnosis.findings[0], { cause: causes[0], confidence: 'certain' }, told);
    t.is(diagnosis.exitCode, 1);
    // Nothing more either: a consequence belongs under its cause.
    t.deepEqual(
      diagnosis.findings.map(({ cause }) => cause).filter((cause) => causes.includes(cause)),
      causes,
      told,
    );
    t.deepEqual(
      faultsIn(diagnosis).filter((cause) => !causes.includes(cause)),
      [],
      told,
    );

    const explained = explain(pasteOf(broken));
    const named = explained.findings.slice(0, explained.decided ? 1 : 3).map(({ cause }) => cause);
    t.true(
      named.some((cause) => causes.includes(cause)),
      `explain names ${named} for:\n${pasteOf(broken)}`,
    );

    const failing = await lab.json(['grade']);
    t.like(failing, { exitCode: 1, ok: false });
    t.true(idsWith('fail', failing).includes('goal'));
  } finally {
    assertAllPass(t, await lab.json(['fix', '--yes']));
  }
  // A fault that made pods leak their addresses would, given time, leave a node that no repair brings back.
  const leases = await lab.onNode(
    needs.includes('single-node') ? 'cp1' : 'w1',
    'find /run/cni /var/lib/cni -path "*/networks/*" -name "[0-9]*" 2>/dev/null | wc -l',
  );
  t.true(Number(leases) <= MOST_LEASES, `the node holds ${leases} addresses`);
  const passing = await lab.json(['grade']);
  assertAllPass(t, passing);
  t.true(idsWith('pass', passing).includes('lasts'));
  await assertHealthy(t, lab);
}
