import type { Client } from 'ssh2';
import type { WebSocket } from 'ws';
import * as z from 'zod';
import { parseJson } from '../../../util/json.js';
import { RateLimit } from './rate-limit.js';
import { Scrollback } from './scrollback.js';
import { Shell } from './shell.js';

const HEARTBEAT_MS = 3000;
// On a bad network, a page may need several heartbeats to answer one.
const MAX_MISSED_HEARTBEATS = 5;
const MESSAGES_PER_SECOND = 200;
const MESSAGES_AT_ONCE = 2000;

const sizeSchema = z.object({ cols: z.int().min(2).max(500), rows: z.int().min(1).max(200) });

export type Role = 'student' | 'watcher';

interface Viewer {
  socket: WebSocket;
  role: Role;
  /** How far in the scrollback this page is. */
  position: number;
  isSending: boolean;
}

/**
 * One shell, and the pages that show it. It outlives them, so a page can reload or lose its network.
 *
 * A binary message is input or output. A text message is JSON: from the page, its size; from the server, the shell's
 * state, or the position of output that does not follow the last.
 */
export class Terminal {
  private readonly scrollback = new Scrollback();
  private readonly viewers = new Set<Viewer>();
  private readonly shell: Shell;
  /** When a student last typed. */
  usedAt = 0;

  constructor(connect: () => Promise<Client>) {
    this.shell = new Shell({
      connect,
      isWanted: () => this.has('student'),
      onOutput: (chunk) => {
        this.scrollback.add(chunk);
        for (const viewer of this.viewers) this.sendOutput(viewer);
      },
      onChange: () => this.sendState(),
    });
  }

  has(role: Role): boolean {
    return [...this.viewers].some((viewer) => viewer.role === role);
  }

  attach(socket: WebSocket, role: Role, position: number): void {
    const viewer = { socket, role, position, isSending: false };
    this.viewers.add(viewer);
    const messages = new RateLimit(MESSAGES_PER_SECOND, MESSAGES_AT_ONCE);
    socket.on('message', (data: Buffer, isBinary) => {
      if (!messages.allows()) socket.terminate();
      else if (role === 'student' && this.viewers.has(viewer)) this.receive(data, isBinary);
    });
    let missed = 0;
    const heartbeat = setInterval(() => {
      if (++missed > MAX_MISSED_HEARTBEATS) return socket.terminate();
      socket.ping();
      this.sendState([viewer]);
    }, HEARTBEAT_MS);
    socket.on('pong', () => {
      missed = 0;
    });
    socket.on('close', () => {
      clearInterval(heartbeat);
      this.viewers.delete(viewer);
    });
    this.sendState([viewer]);
    this.sendOutput(viewer);
    void this.shell.start();
  }

  end(): void {
    for (const { socket } of this.viewers) socket.terminate();
    this.viewers.clear();
    this.shell.end();
  }

  private receive(data: Buffer, isBinary: boolean): void {
    if (isBinary) {
      this.usedAt = Date.now();
      this.shell.write(data);
      return;
    }
    const size = sizeSchema.safeParse(parseJson(data.toString())).data;
    if (!size) return;
    this.shell.resize(size);
    this.sendState();
  }

  private sendState(viewers: Iterable<Viewer> = this.viewers): void {
    const { size, isRunning } = this.shell;
    for (const { socket } of viewers) socket.send(JSON.stringify({ size, isRunning }));
  }

  /** One message at a time, so that a slow page misses output and does not fill this process's memory. */
  private sendOutput(viewer: Viewer): void {
    if (viewer.isSending) return;
    const output = this.scrollback.since(viewer.position);
    if (output.length === 0) return;
    const position = this.scrollback.end - output.length;
    if (position !== viewer.position) viewer.socket.send(JSON.stringify({ position }));
    Object.assign(viewer, { position: this.scrollback.end, isSending: true });
    viewer.socket.send(output, (error) => {
      viewer.isSending = false;
      if (!error) this.sendOutput(viewer);
    });
  }
}
