import { messageOf } from '../../util/errors.js';
import type { Note } from '../../util/progress.js';
import { retryUntil } from '../../util/wait.js';
import { checkAddons } from '../addons/check.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import { Api } from './api.js';
import type { CheckResult } from './check.js';
import { viewCluster } from './cluster-view.js';
import { whyNoInternet } from './internet.js';
import { CHANGE_CHECKS, checksOf, NODE_CHECKS, SAMPLES_AFTER_LOSS, TEST_OBJECT_CHECKS } from './list.js';
import { recentOutages, restartClients } from './outage.js';
import {
  API_RESPONDS,
  allPassed,
  hasFailure,
  isCatchingUp,
  NOT_HEALTHY,
  showsLoss,
  updated,
  withAddons,
  withoutApi,
} from './results.js';
import { runRound } from './round.js';
import type { CheckContext } from './run-commands.js';
import { steadyPodToPod } from './traffic-checks.js';
import { Watcher } from './watcher.js';

const REQUEST_SECONDS = 2;
// An add-on's check may start pods one after another, so it needs more time than a round of traffic.
const ADDON_SECONDS = 45;
// A pod without a readiness probe, such as kube-proxy, is Ready before it has done its work.
const SECONDS_AFTER_START = 12;

/** How long a round takes if its requests time out. */
export const ROUND_SECONDS = 4;

export interface CheckOptions {
  /** How long the cluster may take to become healthy. A healthy cluster returns at once. */
  seconds: number;
  note: Note;
  /** After an outage of the API server, restart its clients instead of waiting for them. */
  restartsClients?: boolean;
  /** Called if another round follows the first. */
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

async function checkWithoutAddons(lab: Lab, connections: Connections, options: CheckOptions): Promise<CheckResult[]> {
  const api = await Api.open(lab);
  if (!api)
    return withoutApi(lab.plan, 'fail', `there is no cluster: kubeadm has not run on ${lab.plan.nodes[0].name}`);
  const watcher = new Watcher(api, lab, connections, options.note);
  const checks = checksOf(lab.plan);
  let lostTraffic = false;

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
    lostTraffic ||= results.some(showsLoss);
    if (!lostTraffic || !allPassed(results)) return results;
    // An unstable tunnel passes some retries, so test it for longer.
    options.note('checking that the connections between nodes are stable');
    return updated(results, await runRound([steadyPodToPod(SAMPLES_AFTER_LOSS)], later, context));
  };

  const nodesStillFail = async (): Promise<boolean> => {
    const cluster = await watcher.settled(0);
    return typeof cluster !== 'string' && hasFailure(await runRound(NODE_CHECKS, cluster, contextOf(lab, connections)));
  };

  try {
    if (options.restartsClients && (await watcher.apiResponds(options.seconds))) {
      await restartClients(await recentOutages(lab, connections), connections);
    }
    const first = await round();
    if (allPassed(first)) return first;
    const isSlower = await connections.adaptToSlowness();
    // There is time for only one more round, and it could not pass.
    if (!isSlower && watcher.isPast(options.seconds - ROUND_SECONDS) && (await nodesStillFail())) return first;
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

async function apiUnavailable(lab: Lab, connections: Connections, error: string): Promise<CheckResult[]> {
  const { apiNode } = lab;
  const why = (await connections.isOff(apiNode)) ? `${apiNode} is off; \`lab node start ${apiNode}\` starts it` : error;
  return withoutApi(lab.plan, 'fail', `the API server at ${lab.apiUrl} is not available: ${why}`);
}

function contextOf(lab: Lab, connections: Connections): CheckContext {
  return { lab, connections, seconds: lab.scaled(REQUEST_SECONDS) };
}
