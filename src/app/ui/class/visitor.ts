import type { Duplex } from 'node:stream';
import type { LiveSeat } from './live-seat.js';
import { RateLimit } from './rate-limit.js';

// Enough for two students with a stream and ten terminals each.
const MAX_CONNECTIONS = 24;

/** Whoever has one code. Limits are by code and not by address, because a class is often behind one proxy. */
export class Visitor {
  readonly requests = new RateLimit(10, 100);
  /** Grades, resets and traces, which keep the seat's machines busy. */
  readonly jobs = new RateLimit(0.2, 15);
  private readonly connections = new Set<Duplex>();

  constructor(
    /** The teacher has none. */
    readonly seat: LiveSeat | undefined,
  ) {}

  /** Every path that the visitor may use starts with it. */
  get home(): string {
    return this.seat ? `/seats/${this.seat.seat.lab}/` : '/teacher/';
  }

  /** For a stream or a terminal. A dropped network leaves dead connections behind, so the oldest one makes room. */
  hold(socket: Duplex): void {
    this.connections.add(socket);
    socket.once('close', () => this.connections.delete(socket));
    for (const oldest of [...this.connections].slice(0, -MAX_CONNECTIONS)) oldest.destroy();
  }

  dismiss(): void {
    for (const socket of this.connections) socket.destroy();
    this.seat?.endTerminals();
  }
}
