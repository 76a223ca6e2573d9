import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Client, ClientChannel } from 'ssh2';
import { RateLimit } from './rate-limit.js';

export interface Size {
  cols: number;
  rows: number;
}

interface ShellUser {
  connect(): Promise<Client>;
  /** While this is true, a shell that ends or cannot start is replaced. */
  isWanted(): boolean;
  onOutput(chunk: Buffer): void;
  /** `isRunning` has changed. */
  onChange(): void;
}

const RETRY_MS = 1000;
// One student's `yes` must not slow the others down.
const OUTPUT_BYTES_PER_SECOND = 1024 * 1024;
const MAX_UNREAD_INPUT_BYTES = 1024 * 1024;
// An editor that was cut off has left the alternate screen, the mouse and other modes on.
const SHELL_ENDED = Buffer.from('\x1b[?1047l\x1b[?1000l\x1b[!p\r\n[The shell has ended.]\r\n');

/** A login shell on a node. A new one starts after `exit`, a reboot or a restore. */
export class Shell {
  size: Size = { cols: 80, rows: 24 };
  private readonly output = new RateLimit(OUTPUT_BYTES_PER_SECOND, OUTPUT_BYTES_PER_SECOND);
  private client: Client | undefined;
  private channel: ClientChannel | undefined;
  private isStarted = false;

  constructor(private readonly user: ShellUser) {}

  get isRunning(): boolean {
    return this.channel !== undefined;
  }

  async start(): Promise<void> {
    if (this.isStarted) return;
    this.isStarted = true;
    while (this.user.isWanted()) {
      // The page shows that the node does not answer. The reason would be about this server, so it is not shown.
      await this.run().catch(() => {});
      this.end();
      await delay(RETRY_MS, undefined, { ref: false });
    }
    this.isStarted = false;
  }

  write(input: Buffer): void {
    if (this.channel && this.channel.writableLength < MAX_UNREAD_INPUT_BYTES) this.channel.write(input);
  }

  resize(size: Size): void {
    this.size = size;
    this.channel?.setWindow(size.rows, size.cols, 0, 0);
  }

  end(): void {
    this.client?.destroy();
    this.client = undefined;
  }

  private async run(): Promise<void> {
    const client = await this.user.connect();
    this.client = client;
    if (!this.user.isWanted()) return;
    const pty = { ...this.size, term: 'xterm-256color' };
    this.channel = await promisify<ClientChannel>((opened) => client.shell(pty, opened))();
    // The size may have changed meanwhile.
    this.resize(this.size);
    this.user.onChange();
    try {
      for await (const chunk of this.channel) {
        this.user.onOutput(chunk);
        const waitMs = this.output.spend(chunk.length);
        if (waitMs > 0) await delay(waitMs);
      }
    } finally {
      this.channel = undefined;
      this.user.onOutput(SHELL_ENDED);
      this.user.onChange();
    }
  }
}
