import type { Readable } from 'node:stream';
import type { NodeSSH } from 'node-ssh';
import { messageOf, stepFailed } from '../support/errors.js';
import { redact } from '../support/redact.js';
import { indent, shellQuote } from '../support/text.js';
import { connect, type SshTarget } from './connect.js';
import { NODE_PATH } from './script.js';
import { tellingLines } from './telling-lines.js';

export interface CommandOptions {
  /** Secrets go in here, where no log and no process list shows them. */
  input?: string | Readable;
  /** Keeps the output out of the log. */
  secretOutput?: boolean;
  seconds?: number;
  /** What to try if it fails. */
  advice?: string[];
}

export interface CommandResult {
  /** Absent where the command did not get to its end. */
  code?: number;
  stdout: string;
  stderr: string;
}

const USUAL_SECONDS = 120;

/** One SSH connection to a node. Scripts run as root in bash, and stop at the first command that fails. */
export class Remote {
  private constructor(
    readonly node: string,
    private readonly ssh: NodeSSH,
    private readonly log: (text: string) => void,
    /** Every deadline is this many times the usual. */
    public patience: number,
  ) {}

  static async open(target: SshTarget, seconds: number, log: (text: string) => void): Promise<Remote> {
    return new Remote(target.node, await connect(target, seconds * target.patience), log, target.patience);
  }

  /** The script's output. A failure is an error that shows the script and the lines that matter. */
  async run(script: string, options: CommandOptions = {}): Promise<string> {
    const { code, stdout, stderr } = await this.attempt(script, options);
    if (code === 0) return stdout;
    throw stepFailed(
      `On ${this.node}, this ${code === undefined ? 'did not finish' : `ended with status ${code}`}:`,
      ...redact(script)
        .split('\n')
        .map((line) => `$ ${line}`),
      ...tellingLines(redact(`${options.secretOutput ? '' : stdout}\n${stderr}`)),
      ...(options.advice ?? []),
    );
  }

  async attempt(
    script: string,
    { input, secretOutput, seconds = USUAL_SECONDS }: CommandOptions = {},
  ): Promise<CommandResult> {
    const command = `sudo -n env PATH=${NODE_PATH} bash -e -o pipefail -c ${shellQuote(script)}`;
    const limit = seconds * this.patience;
    let timer: NodeJS.Timeout | undefined;
    const tooLate = new Promise<CommandResult>((resolve) => {
      timer = setTimeout(() => resolve({ stdout: '', stderr: `No answer within ${limit} s.` }), limit * 1000);
    });
    const finished = this.ssh.execCommand(command, { stdin: input }).then(
      ({ code, stdout, stderr }) => ({ code: code ?? undefined, stdout, stderr }),
      (error: unknown) => ({ stdout: '', stderr: messageOf(error) }),
    );
    const result: CommandResult = await Promise.race([finished, tooLate]);
    clearTimeout(timer);
    const output = [secretOutput ? '' : result.stdout, result.stderr].filter(Boolean).join('\n');
    this.log(`${this.node}# ${script}\n${indent(output, 2)}\n  status ${result.code ?? 'unknown'}`);
    return result;
  }

  close(): void {
    // A polite goodbye would wait for ever on a node that no longer answers.
    this.ssh.connection?.destroy();
  }
}
