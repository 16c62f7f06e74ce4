import type { Actor } from "../board/event";
import type { LiveConfig } from "../config/live-config";
import type { Fleet } from "../fleet/fleet";
import type { RemoteTree } from "../fleet/remote-tree";
import type { ScriptRunner } from "../runners/script";
import type { Work } from "../store/group-commit";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import type { Clock } from "../system/clock";
import type { Home } from "../system/home";
import type { Semaphore } from "../system/semaphore";
import type { CheckoutPool } from "../workspaces/git/checkout-pool";
import type { Headroom } from "./headroom/headroom";

/** What the server gives each live run to work with. */
export interface RunServices {
  store: Store;
  home: Home;
  clock: Clock;
  config: LiveConfig;
  /** The API's origin. */
  url: string;
  toolSlots: Semaphore;
  scripts: ScriptRunner;
  checkouts: CheckoutPool;
  /** Gives nothing if this machine can confine a process. */
  whyNoSandbox(): Promise<string | undefined>;
  fleet: Fleet;
  headroom: Headroom;
  /** That of the card's live run, if it is on another machine. */
  remoteTreeOf(cardId: string): RemoteTree | undefined;
  /** The server's, for git. */
  env: NodeJS.ProcessEnv;
  /** Lets a feature act on data that fits its card's `output`. A refusal fails the attempt, for a fault that no schema can find. */
  useOutput(tx: Transaction, cardId: string, data: unknown): void;
  /** For what a worker asks, which may be refused. */
  change<Result>(actor: Actor, work: Work<Result>): Promise<Result>;
  /** For what has happened, which is offered until it is taken. */
  record(work: Work<void>): Promise<void>;
}
