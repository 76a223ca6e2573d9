// A cluster whose components have stopped keeps serving what it has. These checks see whether each acts on a change.
import { shellCommand } from '../../util/text.js';
import { type Check, expecting, fail, PASS, unknown } from './check.js';
import { curl, toProbe } from './traffic-checks.js';

const TRIES = 6;

export const scheduler: Check = {
  id: 'scheduler',
  claim: 'the scheduler assigns new pods to nodes',
  verdict({ nodes }) {
    if (nodes.some(({ testPod }) => testPod.isScheduled)) return PASS;
    const refusal = nodes.find(({ testPod }) => testPod.trouble)?.testPod.trouble;
    return refusal
      ? unknown(`no node can take a new pod: ${refusal}`)
      : fail('new pods stay Pending: kube-scheduler did not assign them to a node');
  },
};

export const controllerManager: Check = {
  id: 'controller-manager',
  claim: 'the controller manager acts on a new ReplicaSet',
  verdict: ({ isTestReplicaSetObserved }) =>
    isTestReplicaSetObserved ? PASS : fail('kube-controller-manager did not act on a new ReplicaSet'),
};

export const kubeProxy: Check = {
  id: 'kube-proxy',
  claim: 'a new service works on every node',
  trials(from, { testService }, seconds) {
    if (!testService) return [{ action: unknown('the test service was deleted') }];
    // A connection that began before the rule was written never gets it, so each try is short and new.
    const call = shellCommand(curl(`http://${testService}/name`, seconds, '--connect-timeout', String(seconds / 8)));
    const script = `for _ in {1..${TRIES}}; do
      answer=$(${call} 2>&1); status=$?
      case $status in 7 | 28) sleep ${seconds / 10} ;; *) echo "$answer"; exit $status ;; esac
    done
    echo 'a new service does not answer; check kube-proxy on this node'; exit 1`;
    const words = ['bash', '-c', script];
    const { action } = toProbe(from, { where: 'node', words, extraSeconds: seconds, objection: expecting(from.name) });
    return [{ action }];
  },
};
