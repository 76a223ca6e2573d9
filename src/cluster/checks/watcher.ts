import { randomBytes } from 'node:crypto';
import { messageOf } from '../../util/errors.js';
import type { Note } from '../../util/progress.js';
import { retryUntil } from '../../util/wait.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import type { Api } from './api.js';
import { type ClusterView, hasSettled, isStarting, viewCluster } from './cluster-view.js';
import { isReady } from './objects.js';
import { ensureProbes } from './probes.js';
import { createTestObjects, deleteTestObjects, setTestEndpoints } from './test-objects.js';

/** The cluster, or the error from the API server. */
export type ViewOrError = ClusterView | string;

/** Time for a pod to start on a busy host. */
const POD_SECONDS = 8;

/** Creates the test objects of one run of the checks, and watches how the cluster reacts. */
export class Watcher {
  private readonly run = randomBytes(3).toString('hex');
  private readonly began = performance.now();
  private probes: 'unchanged' | 'to-apply' | 'applied' = 'unchanged';
  private preparedAt: number | undefined;
  private staleRuns: string[] = [];

  constructor(
    private readonly api: Api,
    private readonly lab: Lab,
    private readonly connections: Connections,
    private readonly note: Note,
  ) {}

  /** Whether this many seconds, scaled, have passed. */
  isPast(seconds: number, since = this.began): boolean {
    return performance.now() - since >= this.lab.scaled(seconds) * 1000;
  }

  /** Waits up to `seconds` for the API server. */
  async apiResponds(seconds: number): Promise<boolean> {
    return typeof (await this.until((view) => typeof view !== 'string' || this.isPast(seconds))) !== 'string';
  }

  /** Waits up to `seconds` until traffic can be tested. It waits longer for a probe that is still starting. */
  settled(seconds: number): Promise<ViewOrError> {
    return this.until((view) => {
      if (typeof view === 'string') return this.isPast(seconds);
      return hasSettled(view) || (this.isPast(seconds) && !this.awaits(view, ({ probe }) => probe));
    });
  }

  /** Waits until the cluster has reacted to the test objects, or until the timeout. */
  reacted(): Promise<ViewOrError> {
    return this.until((view) => {
      if (typeof view === 'string' || this.isPast(POD_SECONDS, this.preparedAt)) return true;
      const hasSchedulerActed = view.nodes.every(({ testPod }) => testPod.isScheduled || testPod.warning);
      return (
        hasSchedulerActed && view.isTestReplicaSetObserved && !isStarting(view, ({ testPod }) => testPod.hasStarted)
      );
    });
  }

  /** Apply the probes again on the next poll: someone may have edited one. */
  reapplyProbes(): void {
    if (this.probes === 'unchanged') this.probes = 'to-apply';
  }

  async close(): Promise<void> {
    if (!this.api.hasApplied) return;
    await Promise.allSettled([this.run, ...this.staleRuns].map((run) => deleteTestObjects(this.api, run)));
  }

  private awaits(cluster: ClusterView, hasStarted: Parameters<typeof isStarting>[1]): boolean {
    return isStarting(cluster, hasStarted) && !this.isPast(POD_SECONDS, this.preparedAt);
  }

  private until(isEnough: (view: ViewOrError) => boolean): Promise<ViewOrError> {
    return retryUntil(() => this.poll(), isEnough, { seconds: Infinity, everyMs: this.lab.pauseMs(200) });
  }

  private async prepare(): Promise<void> {
    const { api, lab, run } = this;
    if (this.probes === 'to-apply') {
      await ensureProbes(api, lab.plan);
      this.probes = 'applied';
    }
    if (this.preparedAt !== undefined) return;
    await createTestObjects(api, lab.plan, run).catch((error: unknown) => {
      if (this.probes !== 'unchanged') throw error;
      // The namespace may be missing. It is created with the probes.
      this.reapplyProbes();
      return this.prepare();
    });
    this.preparedAt ??= performance.now();
  }

  private async poll(): Promise<ViewOrError> {
    const { api, lab, run } = this;
    try {
      await this.prepare();
      const cluster = await viewCluster(api, lab.plan, run, this.connections);
      this.staleRuns = cluster.staleRuns;
      await setTestEndpoints(api, cluster.nodes, run);
      if (cluster.nodes.some(({ probe, service }) => !probe || !service)) this.reapplyProbes();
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
