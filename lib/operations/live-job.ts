import type { Child } from "../board/briefing";
import type { Order, Terms } from "../board/delegation";
import type { Handoff } from "../board/handoff";
import type { Outcome, Run } from "../board/run";

/** A card's children, as its live run deals with them. */
export interface Children {
  readonly terms: Terms;
  /** Marks of the results that the worker has been given. A conversation keeps them for the run that carries it on. */
  given: Set<string>;
  /** Checks the whole order, and makes all of its cards or none. Returns the id of the batch. */
  add(order: Order, idempotencyKey?: string): Promise<string>;
  /** Of one batch, or else all of them. */
  list(batchId?: string): Child[];
  /** Whether any is still at work, or has a result that the worker has not been given. */
  areOutstanding(): boolean;
  /** The results among these that are new to the worker, which from now on count as given. */
  take(among?: Child[]): Child[];
  /**
   * Gives up the run's slot and stops its clocks until these have all ended or `patience` fires, and resolves when it
   * has a slot again. Rejects if the run is stopped.
   */
  waitFor(among?: Child[], patience?: AbortSignal): Promise<void>;
  isWaiting(): boolean;
}

/** A live run, as operations see it. */
export interface LiveJob {
  run: Run;
  workspace: string;
  children: Children;
  /** All that people have told the card: the briefing's feedback, and whatever has been added since. */
  feedback(): string[];
  report(activity: string): void;
  notice(text: string): void;
  board: {
    /** Throws, saying what to change, if the handoff cannot be kept. The first conclusion is the one that counts. */
    handOff(handoff: Handoff): Promise<boolean>;
    conclude(outcome: Outcome): boolean;
  };
}

/** An external worker that is asking for a card. */
export interface Claimer {
  name: string;
  profile: string;
  takes(board: string): boolean;
}
