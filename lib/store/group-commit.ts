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
  /** The commit was rolled back because a piece failed, and its work is about to be done again. */
  redoing(error: unknown): void;
}

interface Request {
  actor: Actor;
  work: Work<() => void>;
  reject(error: unknown): void;
  isRepeatable: boolean;
}

/**
 * The only way to write. All the work that arrives in one turn of the event loop shares a commit, and so one flush to
 * disk. A piece that fails undoes nobody else's, and no caller hears before the flush.
 */
export class GroupCommit {
  private waiting: Request[] = [];
  private scheduled?: NodeJS.Immediate;
  private isPaused = false;
  private facts: Fact[] = [];
  /** Why the open commit cannot go on: SQLite gave it up, a piece cannot be undone alone, or the observer threw. */
  private breakage?: unknown;
  /** A commit of repeatable work needs no savepoints: if a piece does fail, all of it is done again with them. */
  private hasSavepoints = true;
  /** A redo makes the dispatcher read the whole board again, so after one, every commit has savepoints. */
  private hasRedone = false;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly observer: CommitObserver,
  ) {}

  /** Work `isRepeatable` if it seldom fails, and can safely be done again after being undone. */
  submit<Result>(actor: Actor, work: Work<Result>, { isRepeatable = false } = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      const answering: Request["work"] = (tx) => resolve.bind(null, work(tx));
      this.waiting.push({ actor, work: answering, reject, isRepeatable });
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
    this.scheduled = undefined;
    this.commit(this.waiting.splice(0));
  }

  private commit(requests: Request[]): void {
    this.hasSavepoints = this.hasRedone || !requests.every(({ isRepeatable }) => isRepeatable);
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
      this.redoOrRefuse(requests, error, began);
      return;
    }
    for (const answer of answers) answer();
    this.observer.committed(this.facts);
  }

  private redoOrRefuse(requests: Request[], error: unknown, began: boolean): void {
    if (this.breakage && !this.hasSavepoints) {
      this.hasRedone = true;
      this.observer.redoing(error);
      this.commit(requests);
    } else {
      for (const { reject } of requests) reject(error);
      this.observer.rolledBack(error, began);
    }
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
      return this.hasSavepoints ? this.store.atomically(work) : work();
    } catch (error) {
      // On some errors, such as a full disk, SQLite rolls back the whole transaction by itself.
      if (!this.hasSavepoints || !this.store.inTransaction()) this.breakage = error;
      throw error;
    }
  }
}
