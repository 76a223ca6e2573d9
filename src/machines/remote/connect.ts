import { spawn } from 'node:child_process';
import { Duplex } from 'node:stream';
import { NodeSSH } from 'node-ssh';
import { messageOf, stepFailed } from '../../util/errors.js';
import { pauseMs, retryUntil } from '../../util/wait.js';

export interface SshTarget {
  node: string;
  /** On 127.0.0.1. */
  port: number;
  /** A program whose standard streams lead to the server, like OpenSSH's ProxyCommand. It is used instead of the port. */
  command?: string[];
  user: string;
  privateKey: string;
  /** The node's public key, as OpenSSH writes it. */
  hostKey: string;
  /** The factor on every timeout. */
  timeoutScale: number;
}

const HANDSHAKE_SECONDS = 20;

/** Retries until the deadline: a booting node refuses connections at first, and may have a temporary host key. */
export async function connect(target: SshTarget, seconds: number): Promise<NodeSSH> {
  const outcome = await retryUntil(
    () => connectOnce(target, Math.min(seconds, HANDSHAKE_SECONDS * target.timeoutScale)),
    (result) => result instanceof NodeSSH,
    { seconds, everyMs: pauseMs(200, target.timeoutScale) },
  );
  if (outcome instanceof NodeSSH) return outcome;
  throw stepFailed(
    `Cannot connect to ${target.node} over SSH at 127.0.0.1:${target.port}: ${outcome}.`,
    'To see whether the node is running, run `lab status`. To restart it, run `lab halt` and then `lab up`.',
  );
}

async function connectOnce(target: SshTarget, seconds: number): Promise<NodeSSH | string> {
  let hasWrongKey = false;
  try {
    const ssh = await new NodeSSH().connect({
      host: '127.0.0.1',
      port: target.port,
      sock: target.command && streamsOf(target.command),
      username: target.user,
      privateKey: target.privateKey,
      readyTimeout: seconds * 1000,
      keepaliveInterval: 10_000,
      keepaliveCountMax: Math.ceil(12 * target.timeoutScale),
      algorithms: { serverHostKey: ['ssh-ed25519'] },
      hostVerifier: (key: Buffer): boolean => {
        hasWrongKey = key.toString('base64') !== target.hostKey.split(' ')[1];
        return !hasWrongKey;
      },
    });
    // Commands are many small messages, and Nagle's algorithm would delay each one.
    ssh.connection?.setNoDelay(true);
    // A broken connection is reported by the command that was using it.
    ssh.connection?.on('error', () => {});
    return ssh;
  } catch (error) {
    return hasWrongKey ? 'the host key does not belong to this lab' : messageOf(error);
  }
}

function streamsOf([program = '', ...args]: string[]): Duplex {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
  const streams = Duplex.from({ readable: child.stdout, writable: child.stdin });
  child.on('error', (error) => streams.destroy(error));
  return streams.on('error', () => {}).on('close', () => child.kill());
}
