// Running pods keep working after a control plane component stops. So these checks make a change and watch for a reaction.
import { shellCommand } from '../../util/text.js';
import { type Check, expecting, fail, PASS, unknown } from './check.js';
import { curl, toProbe } from './traffic-checks.js';

const TRIES = 6;

export const scheduler: Check = {
  id: 'scheduler',
  claim: 'the scheduler assigns new pods to nodes',
  verdict({ nodes }) {
    if (nodes.some(({ testPod }) => testPod.isScheduled)) return PASS;
    const refusal = nodes.find(({ testPod }) => testPod.warning)?.testPod.warning;
    return refusal
      ? unknown(`no node can run a new pod: ${refusal}`)
      : fail('new pods stay Pending: kube-scheduler did not assign them to a node');
  },
};

export const controllerManager: Check = {
  id: 'controller-manager',
  claim: 'the controller manager reacts to a new ReplicaSet',
  verdict: ({ isTestReplicaSetObserved }) =>
    isTestReplicaSetObserved ? PASS : fail('kube-controller-manager did not react to a new ReplicaSet'),
};

export const kubeProxy: Check = {
  id: 'kube-proxy',
  claim: 'a new service works on every node',
  tests(from, { testService }, seconds) {
    if (!testService) return [{ action: unknown('the test service was deleted') }];
    // A connection opened before kube-proxy wrote its rule never uses that rule, so each retry is a new connection.
    const call = shellCommand(curl(`http://${testService}/name`, seconds, '--connect-timeout', String(seconds / 8)));
    const script = `for _ in {1..${TRIES}}; do
      answer=$(${call} 2>&1); status=$?
      case $status in 7 | 28) sleep ${seconds / 10} ;; *) echo "$answer"; exit $status ;; esac
    done
    echo 'a new service does not respond; check kube-proxy on this node'; exit 1`;
    const words = ['bash', '-c', script];
    const command = { where: 'node' as const, words, extraSeconds: seconds, validate: expecting(from.name) };
    return [{ action: toProbe(from, command).action }];
  },
};
