import type { Child } from "../board/briefing";
import type { Feedback } from "../board/comment";
import type { DelegationRequest, Terms } from "../board/delegation";
import type { Actor } from "../board/event";
import type { Handoff } from "../board/handoff";
import type { Letter, Peer, Received } from "../board/message";
import type { Note } from "../board/note";
import type { Outcome, Run } from "../board/run";
import type { Correspondence } from "../store/messages";

/** A card's children, as its live run deals with them. */
export interface Children {
  readonly terms: Terms;
  /** Checks the whole order, and makes all of its cards or none. Returns the id of the batch. */
  add(order: DelegationRequest, idempotencyKey?: string): Promise<string>;
  /** Lists the children of one batch, or all of them if no batch is given. */
  list(batchId?: string): Child[];
  /** Whether any is still at work, or has a result that the worker has not been given. */
  areOutstanding(): boolean;
  /** Returns the results that the worker has not seen yet, and marks them as delivered. */
  take(among?: Child[]): Child[];
  /**
   * Gives up the run's slot and stops its clocks until these have all ended or `stopWaiting` fires, and resolves when it
   * has a slot again. Rejects if the run is stopped.
   */
  waitFor(among?: Child[], stopWaiting?: AbortSignal): Promise<void>;
  isWaiting(): boolean;
}

/** The cards that a card of a hybrid swarm may talk to, as its live run deals with them. */
export interface Peers {
  list(): Peer[];
  /** Throws a refusal, having sent nothing, if the recipient is no peer or a bound has been reached. */
  send(letter: Letter, idempotencyKey?: string): Promise<Correspondence>;
  /** All that the worker has been given. */
  inbox(): Received[];
  hasUnread(): boolean;
  /** The messages that are new to the worker, which from now on count as delivered. */
  take(): Received[];
  /** These two wait as `Children.waitFor` does. They resolve with why nothing came, or with nothing if it did. */
  waitForReply(recipientId: string, seconds: number, stopWaiting?: AbortSignal): Promise<string | undefined>;
  waitForAny(seconds: number, stopWaiting?: AbortSignal): Promise<string | undefined>;
  /** Runs another wait with a signal that fires once there is an unread message. */
  untilMessage(wait: (arrived: AbortSignal) => Promise<void>): Promise<void>;
  notes(): Note[];
  addNote(text: string): Promise<Note>;
}

/** A live run, as operations see it. */
export interface LiveJob {
  run: Run;
  workspace: string;
  children: Children;
  /** Absent in a centralized swarm, and for a review. */
  peers?: Peers;
  /** All that people have told the card: the briefing's feedback, and whatever has been added since. */
  feedback(): Feedback[];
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
  actor: Actor;
  profile: string;
  takes(board: string): boolean;
}

/** Whether a live run is getting anywhere. */
export interface RunPulse {
  readonly secondsSinceProgress: number | null;
  readonly loop: { title: string; times: number } | null;
  readonly written: ReadonlySet<string>;
  readonly beats: number;
}
