import { renderTemplate } from '../../util/template.js';
import type { Plan } from '../plan/plan.js';
import type { NodeFile } from './node-setup.js';

export const OFFLINE_UNIT = 'lab-offline.service';
const UNIT_FILE = `/etc/systemd/system/${OFFLINE_UNIT}`;
const VIRTUALBOX_NAT_IPV6 = 'fd17:625c:f037::/48';

/**
 * The default route stays, because kubeadm and the CNIs look for it. These routing rules block it and the host's
 * resolver. systemd-networkd removes rules that it did not create, unless they have `protocol kernel`.
 */
function rulesOf({ network }: Plan): { family: string; priority: number; rule: string }[] {
  return [
    { family: '-4', priority: 31999, rule: `to ${network.nat.range} dport 53 unreachable protocol kernel` },
    { family: '-6', priority: 31999, rule: `to ${VIRTUALBOX_NAT_IPV6} unreachable protocol kernel` },
    ...['-4', '-6'].flatMap((family) => [
      { family, priority: 32000, rule: 'lookup main suppress_prefixlength 0 protocol kernel' },
      { family, priority: 32001, rule: 'unreachable protocol kernel' },
    ]),
  ];
}

/** Sets the rules at every boot, before the network comes up. */
export function offlineUnit(plan: Plan): NodeFile {
  return { path: UNIT_FILE, content: renderTemplate('node/offline.service', { rules: rulesOf(plan) }), mode: '0644' };
}

/** Takes a VM offline or online, now and for later boots. It can be run again. */
export function offlineScript(plan: Plan, offline: boolean): string {
  const rules = offline ? rulesOf(plan) : rulesOf(plan).toReversed();
  return renderTemplate('node/offline.sh', { offline, rules, name: OFFLINE_UNIT, unit: offlineUnit(plan) });
}
