import type { Plan } from '../../config/plan/plan.js';
import { addonCheckId } from '../addons/check.js';
import type { Check, CheckResult, CheckStatus } from './check.js';
import { CHANGE_CHECKS, checksOf } from './list.js';
import { nodesReady } from './node-checks.js';

export const API_RESPONDS: CheckResult = { id: 'api', status: 'pass', detail: 'the API server responds' };
export const NOT_HEALTHY = 'needs the other checks to pass';

const isOneOf = (checks: Check[], id: string): boolean => checks.some((check) => check.id === id);

/** Whether the only failures are components that have not reacted to a change. They may still be reconnecting. */
export function isCatchingUp(checks: CheckResult[]): boolean {
  const others = checks.filter(({ id, detail }) => !isOneOf(CHANGE_CHECKS, id) && detail !== NOT_HEALTHY);
  return !allPassed(checks) && allPassed(others);
}

/** Whether a node does not report, or a component does not react to a change. */
export function hasSilentComponent(checks: CheckResult[]): boolean {
  return hasFailure(checks.filter(({ id }) => isOneOf([nodesReady, ...CHANGE_CHECKS], id)));
}

export function hasFailure(checks: CheckResult[]): boolean {
  return checks.some(({ status }) => status === 'fail');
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

export function withAddons(
  { addons }: Plan,
  results: CheckResult[],
  status: CheckStatus,
  detail: string,
): CheckResult[] {
  const missing = addons.map(addonCheckId).filter((id) => !results.some((result) => result.id === id));
  return [...results, ...missing.map((id) => ({ id, status, detail }))];
}

export function updated(results: CheckResult[], newer: CheckResult[]): CheckResult[] {
  return results.map((result) => newer.find(({ id }) => id === result.id) ?? result);
}

/** Whether traffic failed between two pods that both were serving. A pod that is still starting does not count. */
export function showsLoss({ matrix = {} }: CheckResult): boolean {
  const serving = Object.keys(matrix).filter((node) => matrix[node]?.[node] === 'pass');
  return serving.some((from) => serving.some((to) => matrix[from]?.[to] === 'fail'));
}
