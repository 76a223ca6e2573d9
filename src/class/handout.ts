import { mkdir, readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import path from 'node:path';
import type { Lab } from '../lab/lab.js';
import { renderTemplate } from '../render/template.js';
import { writeWhole } from '../support/files.js';
import { listOf } from '../support/text.js';
import { doorsOf } from './doors.js';
import type { Seat, Seating } from './seating.js';
import { nameOf } from './student.js';

export function handoutFolder({ handouts }: Seating, { lab }: Seat): string {
  return path.join(handouts, lab);
}

/** All that a student needs to get in with their own ssh and kubectl. It opens this seat and no other. */
export async function writeHandout(lab: Lab, seating: Seating, seat: Seat): Promise<void> {
  const { address, listen, firstPort } = seating;
  const doors = doorsOf(lab.plan, firstPort, seat);
  const [api, ...ssh] = doors;
  const nodes = ssh.map(({ node, port }) => ({ node, port, hostKey: lab.sshTarget(node).hostKey }));
  const data = {
    seat: seat.lab,
    students: listOf(seat.students.map(nameOf)),
    address,
    user: lab.plan.user,
    nodes,
    tunnelPorts: /^(127\.|::1$)/.test(listen) && doors.map(({ port }) => port),
  };
  const server = `https://${isIPv6(address) ? `[${address}]` : address}:${api?.port}`;
  const files = {
    'README.txt': renderTemplate('seat/README.txt', data),
    ssh_config: renderTemplate('seat/ssh_config', data),
    known_hosts: nodes.map(({ node, hostKey }) => `${seat.lab}-${node} ${hostKey}\n`).join(''),
    key: lab.machines.keys.client.private,
    kubeconfig: (await readFile(lab.kubeconfig, 'utf8')).replace(/https:\/\/127\.0\.0\.1:\d+/, server),
  };
  const folder = handoutFolder(seating, seat);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const [name, content] of Object.entries(files)) await writeWhole(path.join(folder, name), content, 0o600);
}
