import { randomInt } from 'node:crypto';

const KEPT_BYTES = 128 * 1024;

/** The latest output of a terminal. It is never parsed here, because a student's node can print anything. */
export class Scrollback {
  private readonly bytes = Buffer.allocUnsafe(2 * KEPT_BYTES);
  private length = 0;
  private isCut = false;
  /** The position after the last byte. It starts at random, so that a position from an earlier server does not fit. */
  end = randomInt(2 ** 47);

  add(chunk: Buffer): void {
    const added = chunk.subarray(-KEPT_BYTES);
    if (added.length < chunk.length) this.cutTo(0);
    else if (this.length + added.length > this.bytes.length) this.cutTo(KEPT_BYTES);
    this.length += added.copy(this.bytes, this.length);
    this.end += chunk.length;
  }

  /** The bytes from that position on. If it is not kept, all that is kept. */
  since(position: number): Buffer {
    const kept = this.bytes.subarray(0, this.length);
    const wanted = this.end - position;
    if (wanted >= 0 && wanted <= kept.length) return Buffer.from(kept.subarray(kept.length - wanted));
    // The cut may be inside a character or an escape sequence.
    return Buffer.from(kept.subarray(this.isCut ? kept.indexOf('\n') + 1 : 0));
  }

  private cutTo(length: number): void {
    this.bytes.copyWithin(0, this.length - length, this.length);
    this.length = length;
    this.isCut = true;
  }
}
