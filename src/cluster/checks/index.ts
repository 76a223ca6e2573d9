import type { Plan } from '../../config/plan/plan.js';
import { messageOf } from '../../util/errors.js';
import type { Note } from '../../util/progress.js';
import { retryUntil } from '../../util/wait.js';
import { addonCheckId, checkAddons } from '../addons/check.js';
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
import type { CheckContext } from './run-commands.js';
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

// Five samples per second. The first number fits in the time that a new pod takes to start.
const [SAMPLES, SAMPLES_AFTER_OUTAGE] = [8, 50];

const CHECKS: Check[] = [
  ...[nodesReady, nodeAddresses, tunnelEndpoints, scheduler, controllerManager, newPods, kubeProxy],
  ...[steadyPodToPod(SAMPLES), largePayload, clusterIp, hairpin, nodePort, apiFromPods, apiFromHosts],
  ...[dnsOverUdp, dnsOverTcp, dnsOutside, logs, exec, networkPolicy, ...IPV6_CHECKS],
];

/** These need only the status of the test objects. */
const TEST_OBJECT_CHECKS = [scheduler, controllerManager, newPods];
const CHANGE_CHECKS = [...TEST_OBJECT_CHECKS, kubeProxy];

const checksOf = (plan: Plan): Check[] => CHECKS.filter((check) => check.belongsTo?.(plan) ?? true);

const API_RESPONDS: CheckResult = { id: 'api', status: 'pass', detail: 'the API server responds' };
const REQUEST_SECONDS = 2;
// An add-on's check may start pods one after another, so it needs more time than a round of traffic.
const ADDON_SECONDS = 45;
// A pod without a readiness probe, such as kube-proxy, is Ready before it has done its work.
const SECONDS_AFTER_START = 12;
const NOT_HEALTHY = 'needs the other checks to pass';

/** How long a round takes if its requests time out. */
export const ROUND_SECONDS = 4;

export interface CheckOptions {
  /** How long the cluster may take to become healthy. A healthy cluster returns at once. */
  seconds: number;
  note: Note;
  /** Called if the first round fails. At least one more round follows. */
  onFirstFailure?(): void;
  /** Whether all that was starting has started. A check that still fails soon after that will not recover. */
  hasStarted?(api: Api): Promise<boolean>;
}

export async function checkCluster(lab: Lab, connections: Connections, options: CheckOptions): Promise<CheckResult[]> {
  const results = await checkWithoutAddons(lab, connections, options);
  if (lab.plan.addons.length === 0) return results;
  // In a broken cluster, each add-on would only wait for its timeout.
  if (!allPassed(results)) return withAddons(lab.plan, results, 'unknown', NOT_HEALTHY);
  options.note('using the add-ons');
  return [...results, ...(await checkAddons(lab, connections, Math.max(options.seconds, ADDON_SECONDS)))];
}

function withAddons({ addons }: Plan, results: CheckResult[], status: CheckStatus, detail: string): CheckResult[] {
  const missing = addons.map(addonCheckId).filter((id) => !results.some((result) => result.id === id));
  return [...results, ...missing.map((id) => ({ id, status, detail }))];
}

async function checkWithoutAddons(lab: Lab, connections: Connections, options: CheckOptions): Promise<CheckResult[]> {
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
    if (typeof cluster === 'string') return apiUnavailable(lab, connections, cluster);
    const context = contextOf(lab, connections);
    // Traffic goes between the probes, so it does not wait for the new pods.
    const [traffic, later] = await Promise.all([
      runRound(checks, { ...cluster, noInternet }, context),
      watcher.reacted(),
    ]);
    if (typeof later === 'string') return apiUnavailable(lab, connections, later);
    const results = updated([API_RESPONDS, ...traffic], await runRound(TEST_OBJECT_CHECKS, later, context));
    hadOutage ||= results.some(showsOutage);
    if (!hadOutage || !allPassed(results)) return results;
    // An unstable tunnel passes some retries, so test it for longer.
    options.note('checking that the connections between nodes are stable');
    return updated(results, await runRound([steadyPodToPod(SAMPLES_AFTER_OUTAGE)], later, context));
  };

  try {
    const first = await round();
    if (allPassed(first)) return first;
    await connections.adaptToSlowness();
    watcher.reapplyProbes();
    options.onFirstFailure?.();
    let startedAt: number | undefined;
    const nextRound = async (): Promise<CheckResult[]> => {
      if (startedAt === undefined && (await options.hasStarted?.(api))) startedAt = performance.now();
      return round();
    };
    const isFinal = (results: CheckResult[]): boolean =>
      allPassed(results) ||
      watcher.isPast(options.seconds) ||
      (startedAt !== undefined && watcher.isPast(SECONDS_AFTER_START, startedAt) && !isCatchingUp(results));
    return await retryUntil(nextRound, isFinal, { seconds: Infinity, everyMs: lab.pauseMs(250) });
  } finally {
    await watcher.close();
    await api.close();
  }
}

/** One round with the existing probes. It creates nothing and waits for nothing. */
export async function checkOnce(api: Api, lab: Lab, connections: Connections): Promise<CheckResult[]> {
  const [cluster, noInternet] = await Promise.all([
    viewCluster(api, lab.plan, '', connections).catch(messageOf),
    whyNoInternet(lab),
  ]);
  if (typeof cluster === 'string') return [{ id: API_RESPONDS.id, status: 'unknown', detail: cluster }];
  const checks = checksOf(lab.plan).filter((check) => !CHANGE_CHECKS.includes(check));
  return runRound(checks, { ...cluster, noInternet }, contextOf(lab, connections));
}

/** Whether the only failures are components that have not reacted to a change. They may still be reconnecting. */
export function isCatchingUp(checks: CheckResult[]): boolean {
  const others = checks.filter(
    ({ id, detail }) => !CHANGE_CHECKS.some((check) => check.id === id) && detail !== NOT_HEALTHY,
  );
  return !allPassed(checks) && allPassed(others);
}

export function allPassed(checks: CheckResult[]): boolean {
  return checks.every(({ status }) => status === 'pass' || status === 'skipped');
}

/** The results without an API server. Checks that need it neither pass nor fail. */
export function withoutApi(plan: Plan, status: CheckStatus, detail: string): CheckResult[] {
  const rest = {
    status: status === 'skipped' ? status : 'unknown',
    detail: status === 'fail' ? 'needs the API server' : detail,
  } as const;
  const results = [{ id: API_RESPONDS.id, status, detail }, ...checksOf(plan).map(({ id }) => ({ id, ...rest }))];
  return withAddons(plan, results, rest.status, rest.detail);
}

async function apiUnavailable(lab: Lab, connections: Connections, error: string): Promise<CheckResult[]> {
  const { apiNode } = lab;
  const why = (await connections.isOff(apiNode)) ? `${apiNode} is off; \`lab node start ${apiNode}\` starts it` : error;
  return withoutApi(lab.plan, 'fail', `the API server at ${lab.apiUrl} is not available: ${why}`);
}

function contextOf(lab: Lab, connections: Connections): CheckContext {
  return { lab, connections, seconds: lab.scaled(REQUEST_SECONDS) };
}

function updated(results: CheckResult[], newer: CheckResult[]): CheckResult[] {
  return results.map((result) => newer.find(({ id }) => id === result.id) ?? result);
}

/** Whether traffic failed between two pods that both were serving. A pod that is still starting is no outage. */
function showsOutage({ matrix = {} }: CheckResult): boolean {
  const serving = Object.keys(matrix).filter((node) => matrix[node]?.[node] === 'pass');
  return serving.some((from) => serving.some((to) => matrix[from]?.[to] === 'fail'));
}
