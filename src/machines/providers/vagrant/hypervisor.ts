import type { NatNetwork, Plan, PlannedNode } from '../../../config/plan/plan.js';
import type { LibvirtHost } from '../../../config/render/vagrantfile.js';
import type { VagrantProviderName } from '../../../config/vagrant-providers.js';
import type { Progress } from '../../../util/progress.js';
import type { HostCheck, LabLocation, MachineState, Machines, SnapshotAction } from '../provider.js';
import type { KnownError } from '../vm/tool-error.js';

/** What differs between the programs that Vagrant drives, and what Vagrant cannot do with them. */
export interface Hypervisor {
  name: VagrantProviderName;
  knownErrors: KnownError[];
  /** `vagrantVersion` is undefined if Vagrant is not installed. */
  doctor(vagrantVersion: string | undefined, plan?: Plan): Promise<HostCheck[]>;
  chooseNat(lab: LabLocation, plan: Plan): Promise<NatNetwork | undefined>;

  /** Fills `folder` with the contents of a box that boots the image. It may move or delete the image. */
  wrap(image: string, folder: string): Promise<void>;
  /** The disk space that a box takes in the end, with all its copies, for each byte that was downloaded. */
  storedPerByte: number;

  /** By node. Vagrant would take seconds, and does not list machines whose records it has lost. */
  states(id: string): Promise<Record<string, MachineState>>;
  /** What the guest has written to its console since it was switched on. */
  serialLog(lab: LabLocation, node: string): Promise<string>;
  /** The nodes that are paused. */
  paused(id: string): Promise<string[]>;
  control(action: 'pause' | 'resume', machine: string): Promise<unknown>;
  /** Throws if the machine stays on. */
  powerOff(id: string, node: string): Promise<void>;
  /** The snapshot of a paused machine includes its memory. Vagrant would take seconds to make the same call. */
  snapshot(action: SnapshotAction, machine: string, id: string): Promise<unknown>;
  /** Restores a machine that is off. If the snapshot has its memory, the machine then runs. */
  restoreMemory(machine: string, id: string): Promise<void>;
  /** Restores a machine that is off, and leaves it off even if the snapshot has its memory. */
  restoreDisk(machine: string, id: string, lab: LabLocation): Promise<void>;
  /** Removes a machine that Vagrant did not remove, because its records are missing. */
  removeMachine(id: string, node: string): Promise<void>;
  /** Removes everything that is left of a lab after `vagrant destroy`. */
  removeLeftovers(lab: LabLocation): Promise<void>;

  /** Prepares the hypervisor, and returns the settings that the Vagrantfile needs. */
  prepare?(): Promise<{ libvirt: LibvirtHost }>;
  /** Does the network setup that Vagrant cannot do. `isRunning` is true if any machine of the lab is running. */
  prepareNetwork(machines: Machines, isRunning: boolean, progress: Progress): Promise<void>;
  /** Makes a node's file readable by its VM. */
  shareWithVm?(id: string, node: string, file: string): Promise<void>;
  /** Waits until Vagrant can resume a first boot that continued without it. */
  awaitResumable?(machines: Machines, node: PlannedNode): Promise<unknown>;
  /** For a hypervisor whose NAT forwards no ports. */
  ports?: { open(machines: Machines, running: PlannedNode[]): Promise<void>; close(lab: LabLocation): Promise<void> };
}
