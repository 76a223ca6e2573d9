import type { Lab } from '../../cluster/lab/lab.js';
import { SSH_PORT } from '../../cluster/lab/ports.js';
import { labDir } from '../../cluster/lab/state.js';
import type { Plan } from '../../config/plan/plan.js';
import { closePorts, openPorts } from '../../machines/host/relays.js';
import type { Seat, Seating } from './seating.js';

/** A port of the server that leads into a seat. A lab's own ports may change when it boots, and these never do. */
export interface SeatPort {
  port: number;
  node: string;
  guest: number;
}

/** The API comes first, then each node's SSH. */
export function seatPortsOf({ nodes, api }: Plan, firstPort: number, { number }: Pick<Seat, 'number'>): SeatPort[] {
  const ways = [
    { node: nodes[0].name, guest: api.port },
    ...nodes.map(({ name }) => ({ node: name, guest: SSH_PORT })),
  ];
  return ways.map((way, index) => ({ ...way, port: firstPort + (number - 1) * ways.length + index }));
}

// In the lab's folder, so that the relay ends with the lab however that is removed.
const placeOf = (lab: string): { dir: string } => ({ dir: labDir(lab, 'doors') });

export function openSeatPorts(lab: Lab, { listen, firstPort }: Seating, seat: Seat): Promise<void> {
  const relays = seatPortsOf(lab.plan, firstPort, seat).map(({ port, node, guest }) => ({
    at: listen,
    host: port,
    address: '127.0.0.1',
    guest: lab.hostPort(node, guest),
  }));
  return openPorts(placeOf(lab.name), relays);
}

export function closeSeatPorts({ lab }: Seat): Promise<void> {
  return closePorts(placeOf(lab));
}
