import { Remote } from '../../machines/remote/remote.js';
import { measureTimeoutScale } from '../../machines/remote/slowness.js';
import type { Lab, NodeState } from './lab.js';
import { refusePaused } from './power.js';

// A node that takes longer is stuck, so its time does not show the host's speed.
const TIMING_SECONDS = 5;

/** One SSH connection per node while a command runs. */
export class Connections {
  private readonly opened = new Map<string, Promise<Remote>>();
  private states: Promise<Record<string, NodeState>> | undefined;

  constructor(
    private readonly lab: Lab,
    private readonly log: (text: string) => void,
  ) {}

  /** Waits up to `seconds` for the node. A failure is cached too. */
  to(node: string, seconds = 3): Promise<Remote> {
    const remote = this.opened.get(node) ?? Remote.open(this.lab.sshTarget(node), seconds, this.log);
    this.opened.set(node, remote);
    return remote;
  }

  /** Whether the node's machine is stopped or missing. Asking a hypervisor is slow, so SSH is tried first. */
  async isOff(node: string): Promise<boolean> {
    if (await this.to(node).catch(() => undefined)) return false;
    this.states ??= this.lab.status().catch(() => ({}));
    return ((await this.states)[node] ?? 'running') !== 'running';
  }

  /** Connects in parallel, so that the timeouts for nodes that are down do not add up. */
  connectAll(): void {
    for (const { name } of this.lab.plan.nodes) this.to(name).catch(() => {});
  }

  /** Measures all reachable nodes in parallel, and scales the timeouts for the slowest. True if the timeouts grew. */
  async adaptToSlowness(): Promise<boolean> {
    const { lab } = this;
    const before = lab.timeoutScale;
    const connected = await Promise.all(lab.plan.nodes.map(({ name }) => this.to(name).catch(() => [])));
    const remotes = connected.flat();
    const measured = await Promise.all(
      remotes.map((remote) => measureTimeoutScale(remote, TIMING_SECONDS).catch(() => 1)),
    );
    lab.slowness = Math.max(lab.slowness, ...measured);
    for (const remote of remotes) remote.timeoutScale = lab.timeoutScale;
    return lab.timeoutScale > before;
  }

  /** The next call of `to` opens a new connection. */
  forget(node: string): void {
    this.opened.get(node)?.then(
      (remote) => remote.close(),
      () => {},
    );
    this.opened.delete(node);
    this.states = undefined;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.opened.values()].map(async (remote) => (await remote).close()));
  }
}

export async function withConnections<T>(
  lab: Lab,
  log: (text: string) => void,
  work: (connections: Connections) => Promise<T>,
): Promise<T> {
  await refusePaused(lab);
  const connections = new Connections(lab, log);
  try {
    return await work(connections);
  } finally {
    await connections.close();
  }
}
