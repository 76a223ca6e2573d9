import type { Plan } from '../../config/plan/plan.js';
import type { Check } from './check.js';
import { controllerManager, kubeProxy, scheduler } from './component-checks.js';
import { dnsOutside, dnsOverTcp, dnsOverUdp } from './dns-checks.js';
import { IPV6_CHECKS } from './ipv6-checks.js';
import { exec, logs, newPods, nodeAddresses, nodesReady, tunnelEndpoints } from './node-checks.js';
import { networkPolicy } from './policy-check.js';
import {
  apiFromHosts,
  apiFromPods,
  clusterIp,
  hairpin,
  largePayload,
  nodePort,
  steadyPodToPod,
} from './traffic-checks.js';

// Five samples per second. The first number fits in the time that a new pod takes to start.
const SAMPLES = 8;
export const SAMPLES_AFTER_LOSS = 50;

const CHECKS: Check[] = [
  ...[nodesReady, nodeAddresses, tunnelEndpoints, scheduler, controllerManager, newPods, kubeProxy],
  ...[steadyPodToPod(SAMPLES), largePayload, clusterIp, hairpin, nodePort, apiFromPods, apiFromHosts],
  ...[dnsOverUdp, dnsOverTcp, dnsOutside, logs, exec, networkPolicy, ...IPV6_CHECKS],
];

/** These need only the status of the test objects. */
export const TEST_OBJECT_CHECKS = [scheduler, controllerManager, newPods];
export const CHANGE_CHECKS = [...TEST_OBJECT_CHECKS, kubeProxy];
/** These read the Nodes, so no lost packet can fail them. */
export const NODE_CHECKS = [nodesReady, nodeAddresses, tunnelEndpoints];

export const checksOf = (plan: Plan): Check[] => CHECKS.filter((check) => check.belongsTo?.(plan) ?? true);
