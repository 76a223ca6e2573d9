import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Bundle, openBundle } from '../../artifacts/bundle/index.js';
import { planLab } from '../../config/plan/index.js';
import type { Plan } from '../../config/plan/plan.js';
import { PROVIDERS } from '../../machines/providers/index.js';
import type { KeyPair, MachineState, Machines, Provider, SshKeys } from '../../machines/providers/provider.js';
import type { SshTarget } from '../../machines/remote/connect.js';
import { badInput } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import { pauseMs } from '../../util/wait.js';
import { firstReadyApiNode } from './api-node.js';
import { ensureKeys, readKeys } from './keys.js';
import { apiNodes, SSH_PORT } from './ports.js';
import { type LabState, labDir, readState, storedLabFile, writeState } from './state.js';

export type NodeState = MachineState | 'paused';

/** A lab that exists on this host, whether or not it runs. */
export class Lab {
  readonly dir: string;
  readonly provider: Provider;
  /** The control plane that the host talks to. */
  apiNode: string;
  /** The timeout scale measured during this command. The host may be busier than during `up`. */
  slowness = 1;

  private constructor(
    public plan: Plan,
    public state: LabState,
    private keys: SshKeys,
    public bundle: Bundle | undefined,
    private readonly fixedTimeoutScale: number | undefined,
  ) {
    this.dir = labDir(plan.name);
    this.apiNode = plan.nodes[0].name;
    this.provider = PROVIDERS[state.provider];
  }

  /** Writes nothing, so it needs no lock. The lab's own versions apply, and today's rules for lab files do not. */
  static async open(name: string, { timeoutScale }: { timeoutScale?: number } = {}): Promise<Lab> {
    const state = await readState(name);
    const { plan } = planLab(storedLabFile(name, state), state);
    const nodes = plan.nodes.map((node) => node.name);
    const keys = await readKeys(labDir(name), nodes);
    const lab = new Lab(plan, state, keys, state.bundle ? await openBundle(state.bundle) : undefined, timeoutScale);
    const forwards = state.forwards.filter(
      ({ node, guest }) => guest === plan.api.port && apiNodes(plan).includes(node),
    );
    if (plan.api.isShared) lab.apiNode = (await firstReadyApiNode(forwards, lab)) ?? lab.apiNode;
    return lab;
  }

  get name(): string {
    return this.plan.name;
  }

  get kubeconfig(): string {
    return path.join(this.dir, 'kubeconfig');
  }

  /** The factor on all of this lab's timeouts. */
  get timeoutScale(): number {
    return this.fixedTimeoutScale ?? Math.max(this.state.timeoutScale, this.slowness);
  }

  /** A timeout for this lab, in the same unit. */
  scaled(timeout: number): number {
    return timeout * this.timeoutScale;
  }

  /** A pause between two polls for this lab. */
  pauseMs(defaultMs: number): number {
    return pauseMs(defaultMs, this.timeoutScale);
  }

  get machines(): Machines {
    const { id, offline, forwards } = this.state;
    const { dir, plan, keys, bundle, timeoutScale } = this;
    return { id, dir, plan, offline, forwards, keys, bundle, timeoutScale };
  }

  /** Hold the lab's lock. */
  async ensureKeys(): Promise<void> {
    this.keys = await ensureKeys(this.dir, Object.keys(this.keys.hosts));
  }

  /** Hold the lab's lock. */
  async update(changes: Partial<LabState>): Promise<void> {
    this.state = { ...this.state, ...changes };
    await writeState(this.dir, this.state);
  }

  /** Hold the lab's lock. */
  async setAddons(addons: LabState['addons']): Promise<void> {
    await this.update({ addons });
    this.plan = planLab(storedLabFile(this.name, this.state), this.state).plan;
  }

  /** Exists while the lab may be paused. Without it, no command has to ask the provider about that. */
  get pauseMark(): string {
    return path.join(this.dir, 'paused');
  }

  async pausedNodes(): Promise<string[]> {
    return existsSync(this.pauseMark) ? this.provider.paused(this.machines) : [];
  }

  async status(): Promise<Record<string, NodeState>> {
    const states = await this.provider.status(this.machines);
    const paused = await this.pausedNodes();
    return { ...states, ...Object.fromEntries(paused.map((node) => [node, 'paused' as const])) };
  }

  /** A paused lab counts, because it holds its memory and its ports. */
  async isRunning(): Promise<boolean> {
    return Object.values(await this.status()).some((state) => state === 'running' || state === 'paused');
  }

  hostPort(node: string, guest: number): number {
    const forward = this.state.forwards.find((known) => known.node === node && known.guest === guest);
    if (!forward) throw new Error(`${node}'s port ${guest} is not forwarded`);
    return forward.host;
  }

  get apiUrl(): string {
    return `https://127.0.0.1:${this.hostPort(this.apiNode, this.plan.api.port)}`;
  }

  requireNode(node: string): void {
    const names = this.plan.nodes.map(({ name }) => name);
    if (names.includes(node)) return;
    throw badInput(`The lab ${this.name} has no node "${node}".`, `Its nodes are ${listOf(names)}.`);
  }

  sshTarget(node: string): SshTarget {
    this.requireNode(node);
    return {
      node,
      port: this.hostPort(node, SSH_PORT),
      user: this.plan.user,
      privateKey: this.keys.client.private,
      hostKey: (this.keys.hosts[node] as KeyPair).public,
      timeoutScale: this.timeoutScale,
    };
  }
}
