import type { Clock } from "../../system/clock";
import type { Reading } from "../../system/free-memory";

const FRESH_MS = 250;

/** A reading that many decisions share, so that the system is not asked once for each card. */
export class Gauge {
  private last?: { at: number; reading: Reading | undefined };

  constructor(
    private readonly ask: () => Reading | undefined,
    private readonly clock: Clock,
  ) {}

  read(): Reading | undefined {
    this.last ??= { at: this.clock.awake(), reading: this.ask() };
    return this.last.reading;
  }

  forget(): void {
    this.last = undefined;
  }

  forgetIfOld(): void {
    if (this.last && this.clock.awake() - this.last.at >= FRESH_MS) this.forget();
  }
}
