// Process 1 of a lab's own mount, network and PID namespaces. SIGUSR2 starts the wanted nodes, and SIGTERM halts all.
import { mkdir, readFile } from 'node:fs/promises';
import type { Server } from 'node:net';
import { asLabError } from '../../../../util/errors.js';
import { writeJson } from '../../../../util/files.js';
import { runProgram } from '../../../../util/programs.js';
import { allFinished } from '../../../../util/wait.js';
import { forwardConnections } from '../../../host/forwarding.js';
import type { PortForward } from '../../provider.js';
import { type BootRequest, machinesDir, type SupervisorStatus, WANTED_NODES } from '../layout.js';
import { gatewayAddress } from '../nat.js';
import { NodeContainer } from './machine.js';
import { setUpHub } from './network.js';

const { request, listeners } = await receiveRequest();
const machines = request.nodes.map((node) => new NodeContainer(request, node, onStop));
let queue = Promise.resolve();

enqueue(async () => {
  // Namespaces and mounts get relative paths in here, so that no character of the lab's path can matter.
  const scratch = machinesDir(request, 'run');
  await mkdir(scratch, { recursive: true });
  await runProgram(['mount', '-t', 'tmpfs', '-o', 'mode=0711,size=16m', 'tmpfs', scratch]);
  process.chdir(scratch);
  await setUpHub(request);
  for (const [{ node, guest }, listener] of listeners)
    forwardConnections(listener, gatewayAddress(request, node), guest);
  await startWanted();
});
process.on('SIGUSR2', () => enqueue(startWanted));
process.on('SIGTERM', () =>
  enqueue(async () => {
    await Promise.all(machines.map((machine) => machine.powerOff()));
    process.exit(0);
  }),
);

function receiveRequest(): Promise<{ request: BootRequest; listeners: Map<PortForward, Server> }> {
  const listeners = new Map<PortForward, Server>();
  return new Promise((resolve) => {
    const giveUp = (): never => process.exit(1);
    if (!process.connected) giveUp();
    process.once('disconnect', giveUp);
    process.on('message', (message: { forward: PortForward } | { request: BootRequest }, listener) => {
      if ('forward' in message) {
        listeners.set(message.forward, listener as Server);
      } else {
        process.off('disconnect', giveUp);
        resolve({ request: message.request, listeners });
      }
    });
  });
}

/** Signals and nodes' exits arrive at any moment, and are handled one after another. */
function enqueue(work: () => Promise<void>): void {
  queue = queue.then(work).catch(async (error: unknown) => {
    const { message, advice } = asLabError(error);
    await publish([message, ...advice].join('\n'));
    exitIfIdle();
  });
}

/** A lab without a running node is halted, and holds no ports. */
function exitIfIdle(): void {
  if (!machines.some((machine) => machine.isRunning)) process.exit(0);
}

function onStop(machine: NodeContainer, wantsReboot: boolean): void {
  enqueue(async () => {
    if (wantsReboot) await machine.start();
    // The kernel would go on answering and routing for a node that is off.
    else if (!machine.isRunning) await machine.cleanUp();
    await publish();
    exitIfIdle();
  });
}

async function startWanted(): Promise<void> {
  const wanted: string[] = JSON.parse(await readFile(machinesDir(request, WANTED_NODES), 'utf8'));
  await allFinished(machines.filter(({ name }) => wanted.includes(name)).map((machine) => machine.start()));
  await publish();
}

function publish(failure?: string): Promise<void> {
  const running = machines.filter((machine) => machine.isRunning).map(({ name }) => name);
  return writeJson(machinesDir(request, 'status.json'), { running, failure } satisfies SupervisorStatus);
}
