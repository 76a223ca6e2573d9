import { randomBytes } from 'node:crypto';
import { messageOf } from '../../util/errors.js';
import type { Note } from '../../util/progress.js';
import { pauseMs, retryUntil } from '../../util/wait.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import type { Api } from './api.js';
import { type ClusterView, hasSettled, isStarting, viewCluster } from './cluster-view.js';
import { isReady } from './objects.js';
import { ensureProbes } from './probes.js';
import { createTestObjects, deleteTestObjects, setTestEndpoints } from './test-objects.js';

/** The cluster, or why the API server does not show it. */
export type Sight = ClusterView | string;

/** Time for a pod to start on a busy host. */
const POD_SECONDS = 8;

/** Creates the test objects of one run of the checks, and watches the cluster act on them. */
export class Watcher {
  private readonly run = randomBytes(3).toString('hex');
  private readonly began = performance.now();
  private probes: 'trusted' | 'doubted' | 'applied' = 'trusted';
  private preparedAt: number | undefined;

  constructor(
    private readonly api: Api,
    private readonly lab: Lab,
    private readonly connections: Connections,
    private readonly note: Note,
  ) {}

  /** Whether this long has passed, as the lab's timeoutScale counts it. */
  isPast(seconds: number, since = this.began): boolean {
    return performance.now() - since >= seconds * this.lab.timeoutScale * 1000;
  }

  /** Waits for all that traffic needs, until `seconds` have passed. A probe that is on its way gets its time. */
  settled(seconds: number): Promise<Sight> {
    return this.until((sight) => {
      if (typeof sight === 'string') return this.isPast(seconds);
      return hasSettled(sight) || (this.isPast(seconds) && !this.awaits(sight, ({ probe }) => probe));
    });
  }

  /** Waits until the cluster has acted on the test objects, or has had its time. */
  reacted(): Promise<Sight> {
    return this.until((sight) => {
      if (typeof sight === 'string' || this.isPast(POD_SECONDS, this.preparedAt)) return true;
      const hasSchedulerActed = sight.nodes.every(({ testPod }) => testPod.isScheduled || testPod.trouble);
      return (
        hasSchedulerActed && sight.isTestReplicaSetObserved && !isStarting(sight, ({ testPod }) => testPod.hasStarted)
      );
    });
  }

  /** Apply the probes again on the next poll: someone may have edited one. */
  doubtProbes(): void {
    if (this.probes === 'trusted') this.probes = 'doubted';
  }

  async close(): Promise<void> {
    if (this.api.hasApplied) await deleteTestObjects(this.api, this.run).catch(() => {});
  }

  private awaits(cluster: ClusterView, hasStarted: Parameters<typeof isStarting>[1]): boolean {
    return isStarting(cluster, hasStarted) && !this.isPast(POD_SECONDS, this.preparedAt);
  }

  private until(isEnough: (sight: Sight) => boolean): Promise<Sight> {
    return retryUntil(() => this.look(), isEnough, { seconds: Infinity, everyMs: pauseMs(200, this.lab.timeoutScale) });
  }

  private async prepare(): Promise<void> {
    const { api, lab, run } = this;
    if (this.probes === 'doubted') {
      await ensureProbes(api, lab.plan);
      this.probes = 'applied';
    }
    if (this.preparedAt !== undefined) return;
    await createTestObjects(api, lab.plan, run).catch((error: unknown) => {
      if (this.probes !== 'trusted') throw error;
      // Their namespace comes with the probes.
      this.doubtProbes();
      return this.prepare();
    });
    this.preparedAt ??= performance.now();
  }

  private async look(): Promise<Sight> {
    const { api, lab, run } = this;
    try {
      await this.prepare();
      const cluster = await viewCluster(api, lab.plan, run, this.connections);
      await setTestEndpoints(api, cluster.nodes, run);
      if (cluster.nodes.some(({ probe, service }) => !probe || !service)) this.doubtProbes();
      this.note(describeWait(cluster));
      return cluster;
    } catch (error) {
      this.note('waiting for the API server');
      return messageOf(error);
    }
  }
}

function describeWait(cluster: ClusterView): string {
  const { nodes } = cluster;
  const ready = nodes.filter((node) => isReady(node.registered)).length;
  if (ready < nodes.length) return `${ready} of ${nodes.length} nodes are Ready`;
  return hasSettled(cluster) ? 'sending traffic' : 'waiting for pods to start';
}
