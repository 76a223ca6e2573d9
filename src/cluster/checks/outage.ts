// While the API server is away, its clients retry less and less often. Afterwards each waits up to a minute to watch
// again, and another minute to list. Until then it acts on old data.
import { allFinished } from '../../util/wait.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';

export const SECONDS_TO_RECOVER = 150;

/** An API server that has started again, while its clients kept running. */
export interface Outage {
  secondsAgo: number;
  /** By node, the names of the processes that are older than the API server. */
  clients: Record<string, string[]>;
}

// The kernel shortens kube-controller-manager to 15 letters. A kubelet is older than the API server after any boot.
const CLIENTS = ['kube-controller', 'kube-scheduler', 'kube-proxy'];
// After a boot, the control plane's processes start in any order.
const START_SECONDS = 5;
const COMMAND_SECONDS = 5;

/** An outage from which the clients may not have recovered yet. Ages are compared, so no clock has to be right. */
export async function recentOutage(lab: Lab, connections: Connections): Promise<Outage | undefined> {
  const processes = (await Promise.all(lab.plan.nodes.map(({ name }) => processesOn(name, connections)))).flat();
  const servers = processes.filter(({ name }) => name === 'kube-apiserver');
  const secondsAgo = Math.max(...servers.map(({ age }) => age));
  const margin = START_SECONDS * lab.timeoutScale;
  if (servers.length === 0 || secondsAgo > SECONDS_TO_RECOVER + margin) return undefined;
  const clients: Outage['clients'] = {};
  for (const { node, name, age } of processes) {
    if (CLIENTS.includes(name) && age > secondsAgo + margin) clients[node] = [...(clients[node] ?? []), name];
  }
  return Object.keys(clients).length > 0 ? { secondsAgo, clients } : undefined;
}

/** New clients connect at once. They also read their settings again, so this can complete a student's repair. */
export async function restartClients({ clients }: Outage, connections: Connections): Promise<void> {
  // A new kubelet starts the containers again with no back-off.
  const restart = async ([node, names]: [string, string[]]): Promise<unknown> =>
    (await connections.to(node)).attempt(`pkill -x '${names.join('|')}' || true\nsystemctl try-restart kubelet`);
  await allFinished(Object.entries(clients).map(restart));
}

export function describeOutage({ secondsAgo }: Outage): string {
  return `The API server started again ${secondsAgo} s ago. The other parts of Kubernetes can need two minutes to reconnect.`;
}

/** None if the node does not respond. */
async function processesOn(
  node: string,
  connections: Connections,
): Promise<{ node: string; name: string; age: number }[]> {
  const remote = await connections.to(node).catch(() => undefined);
  const listed = await remote?.attempt('ps -e -o etimes=,comm= | grep kube-', { seconds: COMMAND_SECONDS });
  return [...(listed?.stdout ?? '').matchAll(/(\d+) (.+)/g)].map(([, age, name = '']) => ({
    node,
    name,
    age: Number(age),
  }));
}
