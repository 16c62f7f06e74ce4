import { Semaphore } from "../../system/semaphore";
import { Signal } from "../../system/signal";

/** One run's hold on its machine's capacity. */
export interface Place {
  stepOut(): void;
  /** Resolves once the run has a place again, or `signal` fires. */
  stepIn(signal: AbortSignal): Promise<void>;
}

/** A machine's capacity. A run that waits for other cards gives up its place, and Temporal is then asked for one run more. */
export class Places {
  private readonly places = new Semaphore(() => this.capacity);
  private readonly freed = new Signal();

  constructor(private readonly capacity: number) {}

  /** Also resolves if `signal` fires. */
  untilRoom(signal: AbortSignal): Promise<void> {
    return this.freed.until(() => !this.places.isFull(), signal);
  }

  /** Gives nothing if the machine is full. */
  async take(): Promise<Place | undefined> {
    if (this.places.isFull()) return undefined;
    let release: (() => void) | undefined = await this.places.acquire(new AbortController().signal);
    let entering: Promise<void> | undefined;
    // A command may begin another wait while it is still in line for its place.
    let wantsIn = true;
    const stepOut = () => {
      wantsIn = false;
      release?.();
      release = undefined;
      this.freed.emit();
    };
    const enter = async (signal: AbortSignal) => {
      release = await this.places.acquire(signal).catch(() => undefined);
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
    };
  }
}
