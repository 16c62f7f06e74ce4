import type { Briefing } from "../board/briefing";
import type { Card } from "../board/card";
import type { Actor } from "../board/event";
import type { Ledger } from "../board/ledger";
import type { Policy } from "../board/profile";
import type { Rehearsed } from "../board/rehearsal";
import type { Outcome, Run } from "../board/run";
import type { Repository, Swarm } from "../board/swarm";
import type { Scope } from "../board/token";
import type { LiveConfig } from "../config/live-config";
import type { Capacity } from "../config/policy";
import type { InputOf, OperationName, OutputOf } from "../contract";
import type { Gateway } from "../gateway/gateway";
import type { SwarmRecords } from "../plan/records";
import type { Scheduler } from "../scheduler/scheduler";
import type { StandingCheck } from "../store/checks";
import type { Work } from "../store/group-commit";
import type { Store } from "../store/store";
import type { Clock } from "../system/clock";
import type { Home } from "../system/home";
import type { Log } from "../system/log";
import type { Mask } from "../system/masking/mask";
import type { Signal } from "../system/signal";
import type { LiveFleet } from "./live-fleet";
import type { Claimer, LiveJob, RunPulse } from "./live-job";

/** What operations know of the dispatcher. */
export interface Dispatch {
  readonly scheduler: Scheduler;
  readonly capacity: Capacity;
  readonly error: string | null;
  readonly changed: Signal;
  readonly headroom: { shortOf(): "memory" | "disk" | null };
  readonly supervisor: {
    activityOf(cardId: string): string | null;
    /** The job of the card's live run, unless that run is being stopped. */
    jobOf(cardId: string): { secrets: { mask: Mask } } | undefined;
    /** Resolves once the run's job is ready, or with nothing once the run's end is on record. */
    jobFor(run: Run, signal: AbortSignal): Promise<LiveJob | undefined>;
    /** The ledger of a live run so far. */
    ledgerOf(run: Pick<Run, "id" | "cardId">): Ledger | undefined;
    pulseOf(run: Pick<Run, "id" | "cardId">): RunPulse | undefined;
    steer(cardId: string): void;
    stop(run: Run, outcome: Outcome): void;
  };
  readonly claims: {
    claim(
      claimer: Claimer,
      stopWaiting: AbortSignal,
    ): Promise<(LiveJob & { briefing: Briefing; api: { token: string } }) | undefined>;
  };
  readonly fleet: LiveFleet;
  readonly readAhead: { before<Result>(swarmId: string, unshelve: () => Promise<Result>): Promise<Result> };
  readonly toolSlots: { busy: number };
  readonly checkouts: { discardThoseOf(swarmId: string): void };
  readonly checks: {
    /** If the check fails, says how. */
    checkCommit(
      check: StandingCheck,
      commit: string,
      repository: Repository,
      signal: AbortSignal,
    ): Promise<string | undefined>;
    /** Tries the setup and the checks on the base of a swarm, which need not be stored. */
    rehearse(swarm: Swarm, cards: Card[], policy: Policy, signal: AbortSignal): Promise<Rehearsed[]>;
  };
  change<Result>(actor: Actor, work: Work<Result>): Promise<Result>;
  /** A background host works only on the swarms and experiments that a client has asked about. */
  serve(id: string): void;
  serves(id: string): boolean;
}

/** The running server, as operations see it. */
export interface Services {
  instance: string;
  home: Home;
  clock: Clock;
  /** The server's environment, where keys are. */
  env: NodeJS.ProcessEnv;
  store: Store;
  config: LiveConfig;
  dispatcher: Dispatch;
  gateway: Pick<Gateway, "loads" | "factsOf" | "budgets">;
  log: Log;
  /** Present in a background host. */
  giveWay?(): void;
  /** The work is large, and has a thread of its own. */
  isInThread?: boolean;
}

export interface Viewer extends Services {
  /** The scope of the caller's token. The home's owner has none, and neither has a run. */
  scope?: Scope;
  actor?: Actor;
}

export interface Call extends Viewer {
  actor: Actor;
  /** Fires when the caller hangs up or the server shuts down. */
  signal: AbortSignal;
}

/**
 * Starts a swarm in the open transaction, having added it if it is new. `changeAndBegin` provides it. One that is given a
 * policy that was `frozen` earlier takes nothing from the config or the project file.
 */
export type Begin = (records: SwarmRecords, frozen?: Policy) => void;

export type Handler<Name extends OperationName> = (
  input: InputOf<Name>,
  call: Call,
) => OutputOf<Name> | Promise<OutputOf<Name>>;

export type Handlers = { [Name in OperationName]: Handler<Name> };

export function change<Result>({ dispatcher, actor }: Call, work: Work<Result>): Promise<Result> {
  return dispatcher.change(actor, work);
}
