import { Semaphore } from "../../system/semaphore";

/** One run's hold on its machine's capacity. */
export interface Place {
  stepOut(): void;
  /** Resolves once the run has a place again, or `signal` fires. */
  stepIn(signal: AbortSignal): Promise<void>;
  leave(): void;
}

/** A machine's capacity. A run that waits for other cards gives up its place, and Temporal is then asked for one run more. */
export class Places {
  readonly deliveries = new Semaphore(() => this.capacity + this.out);
  private readonly places = new Semaphore(() => this.capacity);
  private out = 0;

  constructor(private readonly capacity: number) {}

  /** Gives nothing if a run has stepped back into the place that this delivery was asked for. */
  async take(): Promise<Place | undefined> {
    if (this.places.isFull()) return undefined;
    let release: (() => void) | undefined = await this.places.acquire(new AbortController().signal);
    let entering: Promise<void> | undefined;
    // A command may begin another wait while it is still in line for its place.
    let wantsIn = true;
    const stepOut = () => {
      wantsIn = false;
      if (!release) return;
      release();
      release = undefined;
      this.out++;
      this.deliveries.admit();
    };
    const enter = async (signal: AbortSignal) => {
      release = await this.places.acquire(signal).catch(() => undefined);
      if (release) this.out--;
      entering = undefined;
      if (!wantsIn) stepOut();
    };
    return {
      stepOut,
      stepIn: async (signal) => {
        wantsIn = true;
        if (release) return;
        entering ??= enter(signal);
        await entering;
      },
      leave: () => {
        if (release) release();
        else this.out--;
      },
    };
  }
}
