import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import type { NodeSSH } from 'node-ssh';
import type { Client, ClientChannel } from 'ssh2';
import { messageOf, stepFailed } from '../../util/errors.js';
import { redact } from '../../util/redact.js';
import { indent, shellQuote } from '../../util/text.js';
import { connect, type SshTarget } from './connect.js';
import { errorLines } from './error-lines.js';
import { NODE_PATH } from './script.js';

export interface CommandOptions {
  /** Pass secrets here, so that they appear in no log or process list. */
  input?: string | Readable;
  /** Keeps the output out of the log. */
  secretOutput?: boolean;
  seconds?: number;
  /** What to try if it fails. */
  advice?: string[];
}

export interface CommandResult {
  /** Undefined if the command did not finish. */
  code?: number;
  stdout: string;
  stderr: string;
}

const DEFAULT_SECONDS = 120;
const KILL_SECONDS = 2;
// kubectl, kubeadm and ctr exit so soon that garbage collection would be up to half of their work.
const GO_SETTINGS = 'GOGC=off GOMEMLIMIT=256MiB';

/** One SSH connection to a node. Scripts run as root in bash, and stop at the first command that fails. */
export class Remote {
  private constructor(
    readonly node: string,
    private readonly ssh: NodeSSH,
    private readonly log: (text: string) => void,
    /** The factor on every timeout. */
    public timeoutScale: number,
  ) {}

  static async open(target: SshTarget, seconds: number, log: (text: string) => void): Promise<Remote> {
    return new Remote(target.node, await connect(target, seconds * target.timeoutScale), log, target.timeoutScale);
  }

  /** The script's output. A failure is an error that shows the script and the lines that matter. */
  async run(script: string, options: CommandOptions = {}): Promise<string> {
    const { code, stdout, stderr } = await this.attempt(script, options);
    if (code === 0) return stdout;
    throw stepFailed(
      `On ${this.node}, this command ${code === undefined ? 'did not finish' : `exited with status ${code}`}:`,
      ...redact(script)
        .split('\n')
        .map((line) => `$ ${line}`),
      ...errorLines(redact(`${options.secretOutput ? '' : stdout}\n${stderr}`)),
      ...(options.advice ?? []),
    );
  }

  /** A script that times out is killed on the node, with every process that it started. */
  async attempt(
    script: string,
    { input, secretOutput, seconds = DEFAULT_SECONDS }: CommandOptions = {},
  ): Promise<CommandResult> {
    const limit = seconds * this.timeoutScale;
    // Every child inherits this variable, also one that leaves the process group.
    const tag = `LAB_COMMAND=${randomUUID()}`;
    let result = await this.execute(script, limit, [tag], input);
    if (!result) {
      await this.execute(killScript(tag), KILL_SECONDS * this.timeoutScale);
      result = { stdout: '', stderr: `Timed out after ${limit} s.` };
    }
    const output = [secretOutput ? '' : result.stdout, result.stderr].filter(Boolean).join('\n');
    this.log(`${this.node}# ${script}\n${indent(output, 2)}\n  status ${result.code ?? 'unknown'}`);
    return result;
  }

  /** For output that is large, or is not text. It has no timeout. `ended` waits until the output has been read. */
  async stream(script: string): Promise<{ output: Readable; ended: Promise<Omit<CommandResult, 'stdout'>> }> {
    const client = this.ssh.connection as Client;
    const channel = await promisify<ClientChannel>((opened) => client.exec(asRoot(script), opened))();
    this.log(`${this.node}# ${script}`);
    const ended = Promise.all([once(channel, 'close'), text(channel.stderr)]);
    return { output: channel, ended: ended.then(([[code], stderr]) => ({ code: code ?? undefined, stderr })) };
  }

  close(): void {
    // A graceful close would wait forever if the node does not respond.
    this.ssh.connection?.destroy();
  }

  /** Undefined after a timeout. */
  private async execute(
    script: string,
    seconds: number,
    variables: string[] = [],
    stdin?: CommandOptions['input'],
  ): Promise<CommandResult | undefined> {
    // The node has a timeout of its own, in case the connection is lost or this process is killed.
    const timeout = `timeout -s KILL ${Math.ceil(seconds + KILL_SECONDS * this.timeoutScale)}`;
    const command = asRoot(script, [...variables, timeout]);
    let timer: NodeJS.Timeout | undefined;
    const timedOut = new Promise<undefined>((resolve) => {
      timer = setTimeout(() => resolve(undefined), seconds * 1000);
    });
    const finished = this.ssh.execCommand(command, { stdin }).then(
      ({ code, stdout, stderr }) => ({ code: code ?? undefined, stdout, stderr }),
      (error: unknown) => ({ stdout: '', stderr: messageOf(error) }),
    );
    return Promise.race([finished, timedOut]).finally(() => clearTimeout(timer));
  }
}

function asRoot(script: string, prefix: string[] = []): string {
  return [
    'sudo -n env',
    `PATH=${NODE_PATH}`,
    GO_SETTINGS,
    ...prefix,
    'bash -e -o pipefail -c',
    shellQuote(script),
  ].join(' ');
}

/**
 * Kills the tagged processes and the process groups that they lead, since a child may have cleared its environment.
 * It repeats, because a process can start another just before it is killed.
 */
function killScript(tag: string): string {
  return `while pids=$(grep -slzx ${tag} /proc/[0-9]*/environ | cut -d / -f 3); [ -n "$pids" ]; do
  for pid in $pids; do kill -KILL -- -$pid $pid || true; done
done`;
}
