import type { Actor } from "../board/event";
import type { Fact } from "../scheduler/facts";
import type { Clock } from "../system/clock";
import type { Store } from "./store";
import { Transaction } from "./transaction";

export type Work<Result> = (tx: Transaction) => Result;

/** Does one more piece of work inside the open commit. Throws, having undone it, if the work throws. */
export type Attempt = <Result>(actor: Actor, work: Work<Result>) => Result;

export interface CommitObserver {
  /** A piece of work succeeded, but is not yet on disk. */
  applied(facts: Fact[], actor: Actor): void;
  /** The last chance to add to this commit. */
  closing(attempt: Attempt): void;
  committed(facts: Fact[]): void;
  /** Nothing that was applied since the last commit happened after all. If it never `began`, nothing was. */
  rolledBack(error: unknown, began: boolean): void;
}

interface Request {
  actor: Actor;
  work: Work<() => void>;
  reject(error: unknown): void;
}

/**
 * The only way to write. All the work that arrives in one turn of the event loop shares a commit, and so one flush to
 * disk. Each piece has its own savepoint, so a refusal undoes nobody else's, and no caller hears before the flush.
 */
export class GroupCommit {
  private waiting: Request[] = [];
  private scheduled?: NodeJS.Immediate;
  private isPaused = false;
  private facts: Fact[] = [];
  /** Why the open commit cannot go on: SQLite gave it up, or the observer threw and cannot be trusted. */
  private breakage?: unknown;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly observer: CommitObserver,
  ) {}

  submit<Result>(actor: Actor, work: Work<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const answering: Request["work"] = (tx) => resolve.bind(null, work(tx));
      this.waiting.push({ actor, work: answering, reject });
      this.schedule();
    });
  }

  /** Asks for a commit with no work of its own, to give the observer its turn. */
  schedule(): void {
    this.scheduled ??= setImmediate(() => this.flush());
  }

  /** Makes the commit that is due, and then none until `resume`, so that another connection can write. */
  pause(): void {
    if (this.scheduled) this.flush();
    this.isPaused = true;
  }

  resume(): void {
    this.isPaused = false;
    if (this.scheduled) this.flush();
  }

  private flush(): void {
    clearImmediate(this.scheduled);
    if (this.isPaused) return;
    const requests = this.waiting.splice(0);
    this.scheduled = undefined;
    this.breakage = undefined;
    this.facts = [];
    let answers: (() => void)[];
    let began = false;
    try {
      answers = this.store.atomically(() => {
        began = true;
        const given = requests.map((request) => this.carryOut(request));
        this.observer.closing((actor, work) => this.attempt(actor, work));
        if (this.breakage) throw this.breakage;
        return given;
      });
    } catch (error) {
      for (const { reject } of requests) reject(error);
      this.observer.rolledBack(error, began);
      return;
    }
    for (const answer of answers) answer();
    this.observer.committed(this.facts);
  }

  private carryOut({ actor, work, reject }: Request): () => void {
    try {
      return this.attempt(actor, work);
    } catch (error) {
      if (this.breakage) throw error;
      return () => reject(error);
    }
  }

  private attempt<Result>(actor: Actor, work: Work<Result>): Result {
    if (this.breakage) throw this.breakage;
    const tx = new Transaction(this.store, actor, this.clock.now());
    const result = this.inSavepoint(() => work(tx));
    try {
      this.observer.applied(tx.facts, actor);
    } catch (error) {
      this.breakage = error;
      throw error;
    }
    for (const fact of tx.facts) this.facts.push(fact);
    return result;
  }

  private inSavepoint<Result>(work: () => Result): Result {
    try {
      return this.store.atomically(work);
    } catch (error) {
      // On some errors, such as a full disk, SQLite rolls back the whole transaction by itself.
      if (!this.store.inTransaction()) this.breakage = error;
      throw error;
    }
  }
}
