import type { Bundle } from '../../artifacts/bundle/index.js';
import type { NatNetwork, Plan } from '../../config/plan/plan.js';
import type { ProviderName } from '../../config/providers.js';
import type { HostCheck } from '../../util/host-check.js';
import type { Progress } from '../../util/progress.js';

export type { HostCheck };

/** Makes, stops, snapshots and removes machines. It knows nothing of Kubernetes. */
export interface Provider {
  name: ProviderName;
  /** Checks what this provider needs of the host, for the plan if one is given. Changes nothing. */
  doctor(plan?: Plan): Promise<HostCheck[]>;
  /** What is free on each server that can get a new lab. Absent if nodes run on this computer. */
  room?(): Promise<Room[]>;
  /** Throws if the system image for new machines is neither on the host nor available. Downloads nothing. */
  checkImage?(plan: Plan, offline: boolean, progress: Progress): Promise<void>;
  /**
   * Called once, just before a new lab is stored. Returns its NAT network, if this host needs another than the plan's.
   * The lab stores the answer, and `destroy` releases whatever was reserved for it.
   */
  chooseNat?(lab: LabLocation, plan: Plan): Promise<NatNetwork | undefined>;
  /** The smallest timeout factor that this host allows, whatever a speed test finds. */
  minTimeoutScale?(): Promise<number>;
  /** Creates the machines that are missing and starts those that are stopped. SSH may not be ready yet. */
  start(machines: Machines, progress: Progress): Promise<void>;
  /** Keeps all that a new node's stopped containerd has unpacked, so that later machines are made with it. */
  keepImages?(machines: Machines, node: string): Promise<void>;
  /** Entries of the cache that the provider has made and that this lab needs, such as `roots/ID`. */
  cacheEntries?(lab: StoredMachines): Promise<string[]>;
  /** Throws if the hypervisor does not respond. The state of the lab is then unknown. */
  status(machines: Machines): Promise<Record<string, MachineState>>;
  /** Whether the machines and their snapshots are gone, or are on a server that is offline. */
  isLost?(lab: LabLocation): Promise<boolean>;
  /** Gives up lost machines, so that `start` creates new ones. What is left of them is kept until `destroy`. */
  abandon?(lab: LabLocation): Promise<void>;
  halt(machines: Machines, progress: Progress): Promise<void>;
  /** Starts one stopped machine, and leaves the others as they are. All of them may be stopped. */
  startNode(machines: Machines, node: string, progress: Progress): Promise<void>;
  /** Shuts down one running machine. The others and their forwarded ports keep working. */
  haltNode(machines: Machines, node: string, progress: Progress): Promise<void>;
  /** Stops the processors of the running machines together. They keep their memory and their ports. */
  pause(machines: Machines): Promise<void>;
  /** Lets the paused machines continue, if there are any. */
  resume(machines: Machines): Promise<void>;
  /** The nodes that are paused. `status` may call them running or stopped. */
  paused(machines: Machines): Promise<string[]>;
  /** Stops the machines without a graceful shutdown, for disks that are about to be replaced. */
  powerOff(machines: Machines): Promise<void>;
  /** Removes all that the provider made, its snapshots too. Needs no plan, so it works when the state is damaged. */
  destroy(lab: LabLocation, progress: Progress): Promise<void>;
  /** Permanently removes some machines of a halted lab. */
  remove(machines: Machines, nodes: string[]): Promise<void>;
  /** All three are called with the machines halted. `id` is letters, digits and hyphens, and is never used twice. */
  snapshots: Record<SnapshotAction, (machines: Machines, id: string, isPaused?: boolean) => Promise<void>>;
  /**
   * Whether `save` also works on these machines while they are paused. If it then includes their memory, they continue
   * from it after `restore` and `start`. Otherwise they boot from the disks.
   */
  savesWhilePaused?(machines: Machines): Promise<boolean>;
  /** Whether `delete` also works while the machines run. */
  deletesSnapshotsLive?: boolean;
}

/** Memory and disk are in bytes. */
export interface Room {
  name: string;
  memory: number;
  disk: number;
  processors: number;
}

export type SnapshotAction = 'save' | 'restore' | 'delete';

export type MachineState = 'running' | 'stopped' | 'missing';

export interface LabLocation {
  /** The same as the plan's. */
  id: string;
  /** The lab's folder. It is private to the user, and is removed after `destroy`. */
  dir: string;
}

export interface Machines extends LabLocation {
  plan: Plan;
  /** Nodes must reach nothing outside the lab, and nothing may be downloaded from upstream. */
  offline: boolean;
  /** Each is bound to 127.0.0.1 on the host. The one to a node's port 22 is its SSH port. */
  forwards: PortForward[];
  keys: SshKeys;
  /** A provider may mount its folder on nodes at BUNDLE_ON_NODE, or attach its disk. Otherwise it is sent over SSH. */
  bundle?: Bundle;
  /** The factor on every timeout. */
  timeoutScale: number;
}

export type StoredMachines = Pick<Machines, 'id' | 'dir' | 'plan'> & { bundleDir?: string };

export interface PortForward {
  node: string;
  guest: number;
  host: number;
}

export interface KeyPair {
  /** In OpenSSH's format. */
  private: string;
  public: string;
}

export interface SshKeys {
  /** Logs in as the plan's user. */
  client: KeyPair & { file: string };
  /** By node. SSH connections refuse a node that has another key. */
  hosts: Record<string, KeyPair>;
}

export const BUNDLE_ON_NODE = '/opt/lab/bundle';
