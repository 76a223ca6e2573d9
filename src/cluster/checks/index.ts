import type { Plan } from '../../config/plan/plan.js';
import { messageOf } from '../../util/errors.js';
import type { Note } from '../../util/progress.js';
import { pauseMs, retryUntil } from '../../util/wait.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import { Api } from './api.js';
import type { Check, CheckResult, CheckStatus } from './check.js';
import { viewCluster } from './cluster-view.js';
import { controllerManager, kubeProxy, scheduler } from './component-checks.js';
import { dnsOutside, dnsOverTcp, dnsOverUdp } from './dns-checks.js';
import { whyNoInternet } from './internet.js';
import { IPV6_CHECKS } from './ipv6-checks.js';
import { exec, logs, newPods, nodeAddresses, nodesReady, tunnelEndpoints } from './node-checks.js';
import { networkPolicy } from './policy-check.js';
import { runRound } from './round.js';
import type { Means } from './run-commands.js';
import {
  apiFromHosts,
  apiFromPods,
  clusterIp,
  hairpin,
  largePayload,
  nodePort,
  steadyPodToPod,
} from './traffic-checks.js';
import { Watcher } from './watcher.js';

// Five a second. The first number fits in the time that a new pod takes to start.
const [SAMPLES, SAMPLES_AFTER_OUTAGE] = [8, 50];

const CHECKS: Check[] = [
  ...[nodesReady, nodeAddresses, tunnelEndpoints, scheduler, controllerManager, newPods, kubeProxy],
  ...[steadyPodToPod(SAMPLES), largePayload, clusterIp, hairpin, nodePort, apiFromPods, apiFromHosts],
  ...[dnsOverUdp, dnsOverTcp, dnsOutside, logs, exec, networkPolicy, ...IPV6_CHECKS],
];

/** What the API server says of the test objects settles these. */
const OF_TEST_OBJECTS = [scheduler, controllerManager, newPods];
const OF_CHANGES = [...OF_TEST_OBJECTS, kubeProxy];

const checksOf = (plan: Plan): Check[] => CHECKS.filter((check) => check.belongsTo?.(plan) ?? true);

const API_ANSWERS: CheckResult = { id: 'api', status: 'pass', detail: 'the API server answers' };
const REQUEST_SECONDS = 2;

/** What a round takes where its requests time out. */
export const ROUND_SECONDS = 4;

export interface CheckOptions {
  /** How long the cluster may take to come right. A healthy one is not kept waiting. */
  seconds: number;
  note: Note;
  /** Hears when the first round has failed. At least one more follows. */
  onFirstFailure?(): void;
}

export async function checkCluster(lab: Lab, connections: Connections, options: CheckOptions): Promise<CheckResult[]> {
  const api = await Api.open(lab);
  if (!api)
    return withoutApi(lab.plan, 'fail', `there is no cluster: kubeadm has not run on ${lab.plan.nodes[0].name}`);
  const watcher = new Watcher(api, lab, connections, options.note);
  const checks = checksOf(lab.plan);
  let hadOutage = false;

  const round = async (): Promise<CheckResult[]> => {
    const [cluster, noInternet] = await Promise.all([
      watcher.settled(options.seconds - ROUND_SECONDS),
      whyNoInternet(lab),
    ]);
    if (typeof cluster === 'string') return withoutAnswer(lab, cluster);
    const means = meansOf(lab, connections);
    // Traffic goes between the probes, and so need not wait for the new pods.
    const [traffic, later] = await Promise.all([
      runRound(checks, { ...cluster, noInternet }, means),
      watcher.reacted(),
    ]);
    if (typeof later === 'string') return withoutAnswer(lab, later);
    const results = updated([API_ANSWERS, ...traffic], await runRound(OF_TEST_OBJECTS, later, means));
    hadOutage ||= results.some(showsOutage);
    if (!hadOutage || !allPassed(results)) return results;
    // A tunnel that flaps passes a retry sooner or later. One that has just come up stays up.
    options.note('making sure that traffic between nodes stays up');
    return updated(results, await runRound([steadyPodToPod(SAMPLES_AFTER_OUTAGE)], later, means));
  };

  try {
    const first = await round();
    if (allPassed(first)) return first;
    await connections.adaptToSlowness();
    watcher.doubtProbes();
    options.onFirstFailure?.();
    const isFinal = (results: CheckResult[]): boolean => allPassed(results) || watcher.isPast(options.seconds);
    return await retryUntil(round, isFinal, { seconds: Infinity, everyMs: pauseMs(250, lab.timeoutScale) });
  } finally {
    await watcher.close();
    await api.close();
  }
}

/** One round with the probes that are there. It creates nothing and waits for nothing. */
export async function checkOnce(api: Api, lab: Lab, connections: Connections): Promise<CheckResult[]> {
  const [cluster, noInternet] = await Promise.all([
    viewCluster(api, lab.plan, '', connections).catch(messageOf),
    whyNoInternet(lab),
  ]);
  if (typeof cluster === 'string') return [{ id: API_ANSWERS.id, status: 'unknown', detail: cluster }];
  const checks = checksOf(lab.plan).filter((check) => !OF_CHANGES.includes(check));
  return runRound(checks, { ...cluster, noInternet }, meansOf(lab, connections));
}

/** Whether all that is wrong is that some component has not acted on a change. It may still be reconnecting. */
export function isCatchingUp(checks: CheckResult[]): boolean {
  return !allPassed(checks) && allPassed(checks.filter(({ id }) => !OF_CHANGES.some((check) => check.id === id)));
}

export function allPassed(checks: CheckResult[]): boolean {
  return checks.every(({ status }) => status === 'pass' || status === 'skipped');
}

/** The results where there is no API server to ask. Nothing that needs one passes or fails. */
export function withoutApi(plan: Plan, status: CheckStatus, detail: string): CheckResult[] {
  const rest = {
    status: status === 'skipped' ? status : 'unknown',
    detail: status === 'fail' ? 'needs the API server' : detail,
  } as const;
  return [{ id: API_ANSWERS.id, status, detail }, ...checksOf(plan).map(({ id }) => ({ id, ...rest }))];
}

function withoutAnswer(lab: Lab, error: string): CheckResult[] {
  return withoutApi(lab.plan, 'fail', `the API server at ${lab.apiUrl} does not serve: ${error}`);
}

function meansOf(lab: Lab, connections: Connections): Means {
  return { lab, connections, seconds: REQUEST_SECONDS * lab.timeoutScale };
}

function updated(results: CheckResult[], newer: CheckResult[]): CheckResult[] {
  return results.map((result) => newer.find(({ id }) => id === result.id) ?? result);
}

/** Whether traffic failed between two pods that both were serving. A pod that is still starting is no outage. */
function showsOutage({ matrix = {} }: CheckResult): boolean {
  const serving = Object.keys(matrix).filter((node) => matrix[node]?.[node] === 'pass');
  return serving.some((from) => serving.some((to) => matrix[from]?.[to] === 'fail'));
}
