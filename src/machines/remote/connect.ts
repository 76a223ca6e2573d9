import { NodeSSH } from 'node-ssh';
import { messageOf, stepFailed } from '../../util/errors.js';
import { pauseMs, retryUntil } from '../../util/wait.js';

export interface SshTarget {
  node: string;
  /** On 127.0.0.1. */
  port: number;
  user: string;
  privateKey: string;
  /** The node's public key, as OpenSSH writes it. */
  hostKey: string;
  /** How many times slower than usual the node may be. */
  timeoutScale: number;
}

const HANDSHAKE_SECONDS = 20;

/** Tries until the deadline, because a booting node refuses at first, and may show a provisional host key. */
export async function connect(target: SshTarget, seconds: number): Promise<NodeSSH> {
  const outcome = await retryUntil(
    () => connectOnce(target, Math.min(seconds, HANDSHAKE_SECONDS * target.timeoutScale)),
    (result) => result instanceof NodeSSH,
    { seconds, everyMs: pauseMs(200, target.timeoutScale) },
  );
  if (outcome instanceof NodeSSH) return outcome;
  throw stepFailed(
    `${target.node} does not let SSH in at 127.0.0.1:${target.port}: ${outcome}.`,
    '`lab status` shows whether it runs; `lab halt` and `lab up` restart it.',
  );
}

async function connectOnce(target: SshTarget, seconds: number): Promise<NodeSSH | string> {
  let isStranger = false;
  try {
    const ssh = await new NodeSSH().connect({
      host: '127.0.0.1',
      port: target.port,
      username: target.user,
      privateKey: target.privateKey,
      readyTimeout: seconds * 1000,
      keepaliveInterval: 10_000,
      keepaliveCountMax: Math.ceil(12 * target.timeoutScale),
      algorithms: { serverHostKey: ['ssh-ed25519'] },
      hostVerifier: (key: Buffer): boolean => {
        isStranger = key.toString('base64') !== target.hostKey.split(' ')[1];
        return !isStranger;
      },
    });
    // Commands are many small messages, each of which Nagle's algorithm would hold back.
    ssh.connection?.setNoDelay(true);
    // A broken connection is reported by the command that was using it.
    ssh.connection?.on('error', () => {});
    return ssh;
  } catch (error) {
    return isStranger ? "its host key is not this lab's" : messageOf(error);
  }
}
