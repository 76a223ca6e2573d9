// While the API server is out of reach, its clients retry less and less often. Afterwards each waits up to a minute to
// watch again, and another minute to list. Until then it acts on old data.
import { renderTemplate } from '../../util/template.js';
import { listOf } from '../../util/text.js';
import { allFinished } from '../../util/wait.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';

export const SECONDS_TO_RECOVER = 150;

/** A node that has the API server back, and whose clients may not have noticed yet. */
export interface Outage {
  node: string;
  secondsAgo: number;
  /** The names of the processes that ran during the outage. */
  clients: string[];
}

// The kernel shortens kube-controller-manager to 15 letters.
const CLIENTS = ['kubelet', 'kube-controller', 'kube-scheduler', 'kube-proxy'];
// A client that has failed for less time, as in every boot, retries soon.
const SHORT_OUTAGE_SECONDS = 20;
const COMMAND_SECONDS = 5;

/** None while any node is still cut off: that is a fault, and no wait or restart ends it. */
export async function recentOutages(lab: Lab, connections: Connections): Promise<Outage[]> {
  const script = renderTemplate('checks/outage.sh', { seconds: SECONDS_TO_RECOVER });
  const outageOf = async (node: string): Promise<Outage> => {
    const printed = await (await connections.to(node)).run(script, { seconds: COMMAND_SECONDS });
    const secondsAgo = Number.parseInt(printed, 10);
    const clients = [...printed.matchAll(/(\d+) (.+)/g)].flatMap(([, age, name = '']) =>
      CLIENTS.includes(name) && Number(age) > secondsAgo + SHORT_OUTAGE_SECONDS * lab.timeoutScale ? name : [],
    );
    return { node, secondsAgo, clients };
  };
  const outages = await allFinished(lab.plan.nodes.map(({ name }) => outageOf(name))).catch(() => []);
  return outages.filter(({ clients }) => clients.length > 0);
}

/** New clients connect at once. They also read their settings again, so this can complete a student's repair. */
export async function restartClients(outages: Outage[], connections: Connections): Promise<void> {
  const restart = async ({ node, clients }: Outage): Promise<unknown> =>
    // A new kubelet starts the containers again with no back-off.
    (await connections.to(node)).attempt(`pkill -x '${clients.join('|')}' || true\nsystemctl restart kubelet`);
  await allFinished(outages.map(restart));
}

export function describeOutages(outages: Outage[]): string {
  const nodes = listOf(outages.map(({ node }) => node));
  const seconds = Math.min(...outages.map(({ secondsAgo }) => secondsAgo));
  return `${nodes} could not reach the API server until ${seconds} s ago. Kubernetes can need two minutes to recover.`;
}
