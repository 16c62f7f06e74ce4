import type { ToolCallEntry } from "../board/transcript";
import type { Clock } from "../system/clock";
import { sha256 } from "../system/ids";

/** How many of its latest calls a call is compared with. */
const CALLS_KEPT = 24;
const TIMES_IN_A_LOOP = 3;

/** Whether a live run is getting anywhere. Saying or doing the same thing again is no progress. */
export class Pulse {
  /** The call that it keeps making, with the same result. */
  loop: { title: string; times: number } | null = null;
  /** The files that its tools are known to have written, as whole paths. */
  readonly written = new Set<string>();
  /** Goes up whenever it is heard from. */
  beats = 0;
  private progressAt: number;
  private waitingSince: number | null = null;
  private lastLine = "";
  private calls: string[] = [];
  /** The calls that it has made since its last new one. A check that passes between two edits is a repeat, but no loop. */
  private repeats: string[] = [];

  constructor(private readonly clock: Clock) {
    this.progressAt = clock.awake();
  }

  /** Null while it waits for something that is not its own doing. */
  get secondsSinceProgress(): number | null {
    return this.waitingSince === null ? (this.clock.awake() - this.progressAt) / 1000 : null;
  }

  hear(line: string): void {
    this.beats++;
    if (this.waitingSince !== null || line === this.lastLine) return;
    this.lastLine = line;
    if (!this.loop) this.progress();
  }

  noteCall(title: string, { status, input, output }: ToolCallEntry): void {
    if (status === "running") return;
    const digest = sha256(JSON.stringify([title, input, output]));
    const isNew = !this.calls.includes(digest);
    this.calls = [...this.calls.slice(1 - CALLS_KEPT), digest];
    this.repeats = isNew ? [] : [...this.repeats.slice(1 - CALLS_KEPT), digest];
    const times = 1 + this.repeats.filter((each) => each === digest).length;
    if (isNew) this.progress();
    else if (times >= TIMES_IN_A_LOOP) this.loop = { title, times };
  }

  progress(): void {
    this.loop = null;
    this.progressAt = this.waitingSince ?? this.clock.awake();
  }

  beginWait(): void {
    this.waitingSince = this.clock.awake();
  }

  endWait(): void {
    this.progressAt += this.clock.awake() - (this.waitingSince ?? this.clock.awake());
    this.waitingSince = null;
  }
}
