import test from 'ava';
import { CAUSES } from '../../../dist/diagnosis/causes/index.js';
import { allScenarios } from '../../../dist/teaching/scenarios/library.js';
import { drawRandomFault, randomChoices } from '../../../dist/teaching/scenarios/random.js';
import { labCommand } from '../../helpers/command.js';
import { planOf } from '../../helpers/plans.js';

const scenarios = await allScenarios();
const plan = planOf('cni: vxlan', { provider: 'container' });
const idsFor = (one) => randomChoices(scenarios, one).map(({ id }) => id);

test("a random fault fits the lab, and deletes none of the user's work", (t) => {
  const ids = idsFor(plan);
  t.true(ids.length >= 20 && ids.includes('node-off'));
  const unfit = [
    'swap-enabled',
    'calico-wrong-interface',
    'control-plane-taint',
    'cidr-overlap',
    'pod-cidr-missing',
    'join-token-expired',
    'kubeadm-leftover-state',
    'etcd-data-corrupt',
  ];
  t.deepEqual(
    ids.filter((id) => unfit.includes(id)),
    [],
  );
  t.false(idsFor(planOf('workers: 0')).includes('node-off'));
});

test('a fault that the lab has or had last is not drawn, and a lab that fits none says so', (t) => {
  const [left, ...recent] = idsFor(plan);
  const { scenario, node } = drawRandomFault(scenarios, plan, recent);
  t.is(scenario.id, left);
  t.regex(node, /^w[12]$/);
  t.throws(() => drawRandomFault(scenarios, planOf('bare: true'), []), { message: /No scenario fits/ });
});

test('the post and the goal of a scenario name neither it nor its cause', (t) => {
  for (const { id, causes, post, goal } of scenarios) {
    const names = [
      id,
      ...CAUSES.filter((cause) => causes.includes(cause.id)).flatMap((cause) => [cause.id, cause.title]),
    ];
    t.deepEqual(
      names.filter((name) => `${post} ${goal.claim}`.includes(name)),
      [],
      id,
    );
  }
});

test('`break` takes a scenario or --random', async (t) => {
  t.like(await labCommand().json(['break']), {
    exitCode: 2,
    error: { message: '`lab break` needs a scenario, or --random.' },
  });
  t.regex((await labCommand()(['break', 'node-off', '--random'])).stderr, /not both/);
});

test('a random fault needs no download', (t) => {
  const ids = idsFor(planOf('cni: vxlan\nos: alma', { provider: 'qemu' }));
  t.deepEqual([ids.includes('network-manager-owns-cni'), ids.includes('firewalld-blocks-pods')], [true, false]);
});
