import type { NatNetwork, Plan, PlannedNode } from '../../../config/plan/plan.js';
import type { LibvirtHost } from '../../../config/render/vagrantfile.js';
import type { VagrantProviderName } from '../../../config/vagrant-providers.js';
import type { Progress } from '../../../util/progress.js';
import type { HostCheck, LabLocation, MachineState, Machines, SnapshotAction } from '../provider.js';
import type { KnownError } from './known-errors.js';

/** What differs between the programs that Vagrant drives, and what Vagrant cannot do with them. */
export interface Hypervisor {
  name: VagrantProviderName;
  knownErrors: KnownError[];
  /** `vagrantVersion` is absent where Vagrant is. */
  doctor(vagrantVersion: string | undefined, plan?: Plan): Promise<HostCheck[]>;
  chooseNat(place: LabLocation, plan: Plan): Promise<NatNetwork | undefined>;

  /** Fills `folder` with the contents of a box that boots the image. It may use the image up. */
  wrap(image: string, folder: string): Promise<void>;
  /** The disk space that a box takes in the end, with all its copies, for each byte that was downloaded. */
  storedPerByte: number;

  /** By node. Vagrant would need seconds to tell, and knows nothing of machines whose records it has lost. */
  states(id: string): Promise<Record<string, MachineState>>;
  /** What the guest has written to its console since it was switched on. */
  serialLog(place: LabLocation, node: string): Promise<string>;
  /** Throws if the machine stays on. */
  powerOff(id: string, node: string): Promise<void>;
  /** Of a machine that is off. Vagrant would make the same call, after seconds of starting up. */
  snapshot(action: SnapshotAction, machine: string, id: string): Promise<unknown>;
  /** Removes a machine that Vagrant has left, because its records are gone. */
  removeMachine(id: string, node: string): Promise<void>;
  /** Removes whatever is left of a lab once Vagrant has done what it could. */
  sweep(place: LabLocation): Promise<void>;

  /** Readies the hypervisor for machines, and says what the Vagrantfile must know of it. */
  prepare?(): Promise<{ libvirt: LibvirtHost }>;
  /** Sets up what Vagrant cannot of the lab's networks. `isRunning` tells whether any of its machines runs. */
  prepareNetwork(machines: Machines, isRunning: boolean, progress: Progress): Promise<void>;
  /** Makes a file of a node's readable to its VM. */
  handOver?(id: string, node: string, file: string): Promise<void>;
  /** Waits until Vagrant can take up a first boot that went on without it. */
  awaitSeenAsRunning?(machines: Machines, node: PlannedNode): Promise<unknown>;
  /** For a hypervisor whose NAT forwards no ports. */
  ports?: { open(machines: Machines): Promise<void>; close(place: LabLocation): Promise<void> };
}
