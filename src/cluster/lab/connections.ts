import { Remote } from '../../machines/remote/remote.js';
import { measureTimeoutScale } from '../../machines/remote/slowness.js';
import type { Lab } from './lab.js';

// A node that takes longer is stuck, and says nothing about the host.
const TIMING_SECONDS = 5;

/** One SSH connection per node for the length of a command. */
export class Connections {
  private readonly opened = new Map<string, Promise<Remote>>();

  constructor(
    private readonly lab: Lab,
    private readonly log: (text: string) => void,
  ) {}

  /** `seconds` is how long a node that does not answer yet is waited for. A failure is remembered too. */
  to(node: string, seconds = 3): Promise<Remote> {
    const remote = this.opened.get(node) ?? Remote.open(this.lab.sshTarget(node), seconds, this.log);
    this.opened.set(node, remote);
    return remote;
  }

  /** So that the handshakes overlap, and so do the waits for nodes that are down. */
  connectAll(): void {
    for (const { name } of this.lab.plan.nodes) this.to(name).catch(() => {});
  }

  /**
   * Times all nodes that answer, at once, for that is how they are used, and stretches the deadlines to suit the
   * slowest. Says whether they grew.
   */
  async adaptToSlowness(): Promise<boolean> {
    const { lab } = this;
    const before = lab.timeoutScale;
    const dialled = await Promise.all(lab.plan.nodes.map(({ name }) => this.to(name).catch(() => [])));
    const remotes = dialled.flat();
    const measured = await Promise.all(
      remotes.map((remote) => measureTimeoutScale(remote, TIMING_SECONDS).catch(() => 1)),
    );
    lab.slowness = Math.max(lab.slowness, ...measured);
    for (const remote of remotes) remote.timeoutScale = lab.timeoutScale;
    return lab.timeoutScale > before;
  }

  /** After this, the node is dialled anew. */
  forget(node: string): void {
    this.opened.get(node)?.then(
      (remote) => remote.close(),
      () => {},
    );
    this.opened.delete(node);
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
  const connections = new Connections(lab, log);
  try {
    return await work(connections);
  } finally {
    await connections.close();
  }
}
