import type { Plan } from '../../config/plan/plan.js';
import { offlineScript } from '../../config/render/offline.js';
import { renderTemplate } from '../../util/template.js';

const WELL_KNOWN_ACCOUNTS = ['vagrant', 'core'];

/** What a VM needs at each `up`, before anything is installed on it. */
export function prepareVmScript(plan: Plan, offline: boolean): string {
  return [wakeUpScript(), offlineScript(plan, offline), closeAccountsScript(plan)].join('\n');
}

export function closeAccountsScript({ box, user }: Plan): string {
  const accounts = [...new Set([...WELL_KNOWN_ACCOUNTS, ...(box ? [box.user] : [])])];
  return renderTemplate('node/close-accounts.sh', {
    accounts: accounts.filter((one) => ![user, 'root'].includes(one)),
  });
}

/** A VM's clock stops while it is paused or the laptop sleeps, and its DNS cache is from the previous network. */
export function wakeUpScript(): string {
  const now = Math.round(Date.now() / 1000);
  return `drift=$(($(date +%s) - ${now})); if [ "\${drift#-}" -gt 10 ]; then date -s @${now}; fi
resolvectl flush-caches 2>/dev/null || true`;
}
