import type { Ledger, Span } from "../board/ledger";
import type { Clock } from "../system/clock";

/** Keeps a live run's ledger. */
export class RunLedger {
  survivors = false;
  private readonly spans: (Omit<Span, "end"> & { end?: number })[] = [];
  private peakBytes: number | null = null;
  private swarmPeakBytes: number | null = null;

  constructor(private readonly clock: Clock) {}

  /** Returns the function that ends the span. */
  begin(kind: Span["kind"]): () => void {
    const span: (typeof this.spans)[number] = { kind, start: this.clock.now() };
    this.spans.push(span);
    return () => {
      span.end ??= this.clock.now();
    };
  }

  weigh(bytes: number, swarmBytes: number): void {
    this.peakBytes = Math.max(this.peakBytes ?? 0, bytes);
    this.swarmPeakBytes = Math.max(this.swarmPeakBytes ?? 0, swarmBytes);
  }

  /** As it stands, with what is still open ending now. */
  read(): Ledger {
    const { peakBytes, swarmPeakBytes, survivors } = this;
    const now = this.clock.now();
    const spans = this.spans.map(({ kind, start, end = now }) => ({ kind, start, end }));
    return { spans, peakBytes, swarmPeakBytes, survivors };
  }
}
