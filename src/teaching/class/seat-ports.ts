import type { Lab } from '../../cluster/lab/lab.js';
import { SSH_PORT } from '../../cluster/lab/ports.js';
import { labDir } from '../../cluster/lab/state.js';
import type { Plan } from '../../config/plan/plan.js';
import { closePorts, openPorts } from '../../machines/host/relays.js';
import type { Seat, Seating } from './seating.js';

/** A port on the server that is forwarded to a seat. A lab's own ports may change when it boots. These never change. */
export interface SeatPort {
  port: number;
  node: string;
  guest: number;
}

/** The API comes first, then each node's SSH. */
export function seatPortsOf({ nodes, api }: Plan, firstPort: number, { number }: Pick<Seat, 'number'>): SeatPort[] {
  const targets = [
    { node: nodes[0].name, guest: api.port },
    ...nodes.map(({ name }) => ({ node: name, guest: SSH_PORT })),
  ];
  return targets.map((target, index) => ({ ...target, port: firstPort + (number - 1) * targets.length + index }));
}

// In the lab's folder, so that the relay always stops when the lab is removed. Existing seats use this folder name.
const relayFolderOf = (lab: string): { dir: string } => ({ dir: labDir(lab, 'doors') });

export function openSeatPorts(lab: Lab, { listen, firstPort }: Seating, seat: Seat): Promise<void> {
  const relays = seatPortsOf(lab.plan, firstPort, seat).map(({ port, node, guest }) => ({
    at: listen,
    host: port,
    address: '127.0.0.1',
    guest: lab.hostPort(node, guest),
  }));
  return openPorts(relayFolderOf(lab.name), relays);
}

export function closeSeatPorts({ lab }: Seat): Promise<void> {
  return closePorts(relayFolderOf(lab));
}
