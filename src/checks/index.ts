import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import type { Plan } from '../plan/plan.js';
import type { Note } from '../support/progress.js';
import { pauseMs, retryUntil } from '../support/wait.js';
import { Api } from './api.js';
import type { Check, CheckResult, CheckStatus } from './check.js';
import { viewCluster } from './cluster-view.js';
import { dnsOverTcp, dnsOverUdp } from './dns-checks.js';
import { IPV6_CHECKS } from './ipv6-checks.js';
import { exec, logs, newPods, nodeAddresses, nodesReady, tunnelEndpoints } from './node-checks.js';
import { networkPolicy } from './policy-check.js';
import { runRound } from './round.js';
import { apiFromHosts, apiFromPods, clusterIp, hairpin, largePayload, nodePort, podToPod } from './traffic-checks.js';
import { Watcher } from './watcher.js';

const CHECKS: Check[] = [
  ...[nodesReady, nodeAddresses, tunnelEndpoints, newPods],
  ...[podToPod, largePayload, clusterIp, hairpin, nodePort, apiFromPods, apiFromHosts],
  ...[dnsOverUdp, dnsOverTcp, logs, exec, networkPolicy, ...IPV6_CHECKS],
];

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
  onDoubt?(): void;
}

export async function checkCluster(lab: Lab, connections: Connections, options: CheckOptions): Promise<CheckResult[]> {
  const api = await Api.open(lab);
  if (!api)
    return withoutApi(lab.plan, 'fail', `there is no cluster: kubeadm has not run on ${lab.plan.nodes[0].name}`);
  const watcher = new Watcher(api, lab, connections, options.note);
  const checks = checksOf(lab.plan);

  const round = async (): Promise<CheckResult[]> => {
    const cluster = await watcher.settled(options.seconds - ROUND_SECONDS);
    if (typeof cluster === 'string')
      return withoutApi(lab.plan, 'fail', `the API server at ${lab.apiUrl} does not serve: ${cluster}`);
    const means = { lab, connections, seconds: REQUEST_SECONDS * lab.patience };
    // Traffic goes between the probes, and so need not wait for the new pods.
    const [results, later] = await Promise.all([runRound(checks, cluster, means), watcher.newcomersKnown()]);
    const [started] = await runRound([newPods], typeof later === 'string' ? cluster : later, means);
    return [API_ANSWERS, ...results.map((result) => (result.id === started?.id ? started : result))];
  };

  try {
    const first = await round();
    if (allWell(first)) return first;
    await connections.adaptToSlowness();
    watcher.doubtProbes();
    options.onDoubt?.();
    const isFinal = (results: CheckResult[]): boolean => allWell(results) || watcher.isPast(options.seconds);
    return await retryUntil(round, isFinal, { seconds: Infinity, everyMs: pauseMs(250, lab.patience) });
  } finally {
    await watcher.close();
    await api.close();
  }
}

/** One round with the probes that are there, and no wait. Nothing where the API server does not answer. */
export async function checkAtAGlance(api: Api, lab: Lab, connections: Connections): Promise<CheckResult[]> {
  const cluster = await viewCluster(api, lab.plan, '', connections).catch(() => undefined);
  const checks = checksOf(lab.plan).filter((check) => check !== newPods);
  return cluster ? runRound(checks, cluster, { lab, connections, seconds: REQUEST_SECONDS * lab.patience }) : [];
}

export function allWell(checks: CheckResult[]): boolean {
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
