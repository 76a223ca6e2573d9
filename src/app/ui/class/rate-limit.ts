/** Allows `burst` units at once, and then `perSecond`. */
export class RateLimit {
  /** When all that was spent is paid for. */
  private paidAt = 0;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {}

  /** Spends one unit, if that is within the limit. */
  allows(): boolean {
    const before = this.paidAt;
    if (this.spend(1) === 0) return true;
    this.paidAt = before;
    return false;
  }

  /** Returns the milliseconds to wait before spending more. */
  spend(units: number): number {
    const [now, unitMs] = [performance.now(), 1000 / this.perSecond];
    const debtMs = Math.max(0, this.paidAt - now) + units * unitMs;
    this.paidAt = now + debtMs;
    return Math.max(0, debtMs - this.burst * unitMs);
  }
}
