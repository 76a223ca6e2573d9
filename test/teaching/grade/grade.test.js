import test from 'ava';
import { takeFingerprints } from '../../../dist/teaching/grade/fingerprints.js';
import { gradeRepair, showsFalseRepair, verdictOn } from '../../../dist/teaching/grade/index.js';
import { ScenarioRunner } from '../../../dist/teaching/scenarios/runner.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { planOf } from '../../helpers/plans.js';

const plan = planOf('cni: vxlan', { provider: 'container' });
const scenario = { goal: { claim: 'pods on $TARGET work', on: 'cp1', run: 'test_the_goal' } };
const apiNode = (name, more) => ({ name, isCordoned: false, taints: [], ...more });

/**
 * Grades a simulated lab that was healthy, and is now in the state `changes`. `goal` is the exit status of the goal's
 * test, and `settings` are the nodes whose files have changed. `onceRecovered` is its state after a long wait.
 */
async function grade(changes, afterReboot = {}, assignment = scenario) {
  const facts = { nodes: plan.nodes.map(({ name }) => apiNode(name)), pods: [], coreDns: { detectsLoops: true } };
  const state = { goal: 0, traffic: 'pass', settings: [], facts };
  const [rebooted, waits] = [[], []];
  const run = (node, script) => {
    if (script.includes('test_the_goal')) return { code: state.goal, stderr: 'timed out' };
    if (script.includes('sha256sum')) return { stdout: state.settings.includes(node) ? 'changed' : 'healthy' };
    if (script.includes('--no-block reboot')) {
      rebooted.push(node);
      Object.assign(state, afterReboot);
    }
    return {};
  };
  const connections = {
    to: async (node) => ({
      attempt: async (command, { input }) => ({ code: 0, stdout: '', stderr: '', ...run(node, input ?? command) }),
      run: async () => (state.hadOutage ? '5\n900 kube-proxy' : ''),
    }),
    forget() {},
    adaptToSlowness: async () => false,
  };
  const api = {
    async checkCluster(_lab, _connections, { seconds, restartsClients }) {
      waits.push(`${seconds}${restartsClients ? ' with restarts' : ''}`);
      if (seconds > 100) Object.assign(state, state.onceRecovered);
      const silent = state.isProxySilent ? [{ id: 'kube-proxy', status: 'fail', detail: '' }] : [];
      return [{ id: 'pod-to-pod', status: state.traffic, detail: '' }, ...silent];
    },
    readShortcutFacts: async () => state.facts && { ...facts, ...state.facts },
  };
  // With no time to wait, a goal that fails is not retried.
  const runner = new ScenarioRunner({ plan, timeoutScale: 0 }, connections);
  const healthy = await takeFingerprints(runner);
  Object.assign(state, changes);
  const checks = await gradeRepair([{ assignment, runner }], healthy, silentProgress, api);
  return {
    verdict: verdictOn(checks),
    notPassed: checks.filter(({ status }) => status !== 'pass').map(({ id }) => id),
    falseRepairs: checks.filter(showsFalseRepair).map(({ id }) => id),
    rebooted,
    waits,
    details: Object.fromEntries(checks.map(({ id, detail }) => [id, detail])),
  };
}

test('a repair that restores every setting passes without a reboot', async (t) => {
  const { verdict, rebooted, details } = await grade({});
  t.deepEqual([verdict, rebooted], ['repaired', []]);
  t.is(details.lasts, 'all settings are the same as before the fault, so no reboot was needed');
});

test('a different repair passes after a reboot of the changed node only', async (t) => {
  const { verdict, rebooted, details } = await grade({ settings: ['w2'] });
  t.deepEqual([verdict, rebooted], ['repaired', ['w2']]);
  t.is(details.lasts, 'the repair still works after a reboot of w2');
});

test('a goal that fails is not repaired, and grading stops there', async (t) => {
  const { verdict, falseRepairs, rebooted, details } = await grade({ goal: 1, settings: ['w1'] });
  t.deepEqual([verdict, falseRepairs, rebooted], ['not-repaired', [], []]);
  t.is(details.goal, 'not yet true: pods on w1 work (timed out)');
  t.false('pod-to-pod' in details);
});

test('a repair that breaks something else is not repaired', async (t) => {
  const { verdict, notPassed, rebooted } = await grade({ traffic: 'fail', settings: ['w1'] });
  t.deepEqual([verdict, notPassed, rebooted], ['not-repaired', ['pod-to-pod'], []]);
});

for (const [shortcut, id, facts] of [
  ['a removed node', 'nodes-kept', { nodes: [apiNode('cp1'), apiNode('w2')] }],
  ['a cordoned node', 'pods-free', { nodes: [apiNode('cp1'), apiNode('w1', { isCordoned: true }), apiNode('w2')] }],
  ['a tainted node', 'pods-free', { nodes: [apiNode('cp1'), apiNode('w1', { taints: ['broken'] }), apiNode('w2')] }],
  ['a pinned CoreDNS', 'pods-free', { pods: [{ name: 'coredns-668d6bf9bc-x7k2p', isPinned: true }] }],
  ['a Corefile without `loop`', 'loop-plugin', { coreDns: { detectsLoops: false } }],
]) {
  test(`${shortcut} is a false repair, even if the goal passes`, async (t) => {
    const { verdict, notPassed, falseRepairs } = await grade({ facts });
    t.deepEqual([verdict, notPassed, falseRepairs], ['not-repaired', [id], [id]]);
  });
}

test("Kubernetes' own taints are not a shortcut", async (t) => {
  const nodes = [apiNode('cp1', { taints: ['node-role.kubernetes.io/control-plane'] }), apiNode('w1'), apiNode('w2')];
  t.is((await grade({ facts: { nodes } })).verdict, 'repaired');
});

test('a repair that a reboot undoes is a false repair', async (t) => {
  const { verdict, falseRepairs, details } = await grade({ settings: ['w1'] }, { goal: 1 });
  t.deepEqual([verdict, falseRepairs], ['not-repaired', ['lasts']]);
  t.is(
    details.lasts,
    'a reboot of w1 undid the repair (failed checks: goal). Make the change in a file that is read at boot',
  );
});

for (const [reason, changes, afterReboot, ids] of [
  ["the goal's test does not finish", { goal: undefined }, {}, ['goal']],
  ['the API server cannot be read', { facts: undefined }, {}, ['nodes-kept', 'pods-free', 'loop-plugin']],
  ['a check cannot run after the reboot', { settings: ['w1'] }, { traffic: 'unknown' }, ['lasts']],
]) {
  test(`the verdict is unknown if ${reason}`, async (t) => {
    const { verdict, notPassed, falseRepairs } = await grade(changes, afterReboot);
    t.deepEqual([verdict, notPassed, falseRepairs], ['unknown', ids, []]);
  });
}

const DRAINED = { nodes: [apiNode('cp1'), apiNode('w1', { isCordoned: true }), apiNode('w2')] };
const task = (skips) => ({ kind: 'task', goals: [{ claim: 'a', on: 'cp1', run: 'true' }, scenario.goal], skips });

test('a task needs every goal and a working cluster, and no reboot', async (t) => {
  t.deepEqual((await grade({ goal: 1 }, {}, task([]))).notPassed, ['goal-2']);
  t.deepEqual((await grade({ traffic: 'fail' }, {}, task([]))).notPassed, ['pod-to-pod']);
  t.like(await grade({ settings: ['w1'] }, {}, task([])), { verdict: 'repaired', rebooted: [] });
});

test('a task may leave a node cordoned only if it says so', async (t) => {
  t.deepEqual((await grade({ facts: DRAINED }, {}, task([]))).falseRepairs, ['pods-free']);
  t.is((await grade({ facts: DRAINED }, {}, task(['pods-free']))).verdict, 'repaired');
});

const stale = { hadOutage: true, isProxySilent: true, traffic: 'fail' };
const onceRecovered = { goal: 0, isProxySilent: false, traffic: 'pass' };

test('a repair is not failed while the clients of the API server reconnect', async (t) => {
  t.like(await grade({ ...stale, onceRecovered }), { verdict: 'repaired', waits: ['20', '150'] });
  t.like(await grade({ ...stale, goal: 1, onceRecovered }), { verdict: 'repaired', waits: ['4', '150'] });
  t.is((await grade(stale)).verdict, 'not-repaired');
});

test('an outage is no reason to wait if every component reacts', async (t) => {
  t.like(await grade({ hadOutage: true, goal: 1 }), { notPassed: ['goal'], waits: ['4'] });
  t.like(await grade({ hadOutage: true, traffic: 'fail' }), { notPassed: ['pod-to-pod'], waits: ['20'] });
});

test('clients are restarted only after the repair has passed without that', async (t) => {
  t.deepEqual((await grade({ settings: ['cp1'] })).waits, ['20', '150 with restarts']);
});
