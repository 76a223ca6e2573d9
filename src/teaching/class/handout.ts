import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import path from 'node:path';
import { readStudentKey } from '../../cluster/lab/keys.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { renderTemplate } from '../../util/template.js';
import { listOf } from '../../util/text.js';
import { seatPortsOf } from './seat-ports.js';
import type { Seat, Seating } from './seating.js';
import { nameOf } from './student.js';

export const HANDOUT_FILES = ['README.txt', 'ssh_config', 'known_hosts', 'key', 'kubeconfig'] as const;
export type Handout = Record<(typeof HANDOUT_FILES)[number], string>;

export function handoutFolder({ handouts }: Seating, { lab }: Seat): string {
  return path.join(handouts, lab);
}

/** The files that a student needs to connect with ssh and kubectl. They give access to this seat only. */
export async function handoutOf(lab: Lab, seating: Seating, seat: Seat): Promise<Handout> {
  const { address, listen, firstPort } = seating;
  const seatPorts = seatPortsOf(lab.plan, firstPort, seat);
  const [api, ...ssh] = seatPorts;
  const nodes = ssh.map(({ node, port }) => ({ node, port, hostKey: lab.sshTarget(node).hostKey }));
  const data = {
    seat: seat.lab,
    students: listOf(seat.students.map(nameOf)),
    address,
    user: lab.plan.user,
    nodes,
    tunnelPorts: /^(127\.|::1$)/.test(listen) && seatPorts.map(({ port }) => port),
  };
  const server = `https://${isIPv6(address) ? `[${address}]` : address}:${api?.port}`;
  return {
    'README.txt': renderTemplate('seat/README.txt', data),
    ssh_config: renderTemplate('seat/ssh_config', data),
    known_hosts: nodes.map(({ node, hostKey }) => `${seat.lab}-${node} ${hostKey}\n`).join(''),
    key: ((await readStudentKey(lab.dir)) ?? lab.machines.keys.client).private,
    kubeconfig: (await readFile(lab.kubeconfig, 'utf8')).replace(/https:\/\/127\.0\.0\.1:\d+/, server),
  };
}
