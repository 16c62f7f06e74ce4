import { type Database, joinDatabase } from "../../db/connection";
import type { Actor } from "../board/event";
import { atOnce, type Pausable } from "../board/pieces";
import type { Swarm } from "../board/swarm";
import type { Fact } from "../scheduler/facts";
import type { Work } from "./group-commit";
import { type Store, type Tables, tablesOf, WRITE_VERBS } from "./store";
import { Transaction } from "./transaction";

/** How long it writes staged rows before it lets the server have a turn. */
const TURN_MS = 15;
const TURNS_TO_A_CHECKPOINT = 4;

/** What a second writer needs of the first. Each call returns when the first has done it. */
interface FirstWriter {
  /** It makes no commit from here until `endTurn`. */
  takeTurn(): void;
  endTurn(): void;
  /** These are staged in full. */
  staged(swarms: Swarm[]): void;
  /** Within the turn. */
  committed(facts: Fact[]): void;
  /** Nothing will come of what has been staged. */
  discard(swarmIds: string[]): void;
}

class Overtaken extends Error {}

/**
 * Makes changes from another thread, through a connection of its own. A change reads from a snapshot, holding up nobody,
 * and takes the turn only with its first write. New swarms are staged ahead of that, in many short turns. If anything that
 * it changes, or a new swarm's board, has changed since the snapshot, it is undone and made again, all within one turn.
 */
export class SecondWriter {
  readonly store: Store;
  private readonly tables: Tables;
  private readonly sqlite: Database["$client"];
  private hasTurn = false;
  private beforeWrite = () => {};

  constructor(
    file: string,
    private readonly first: FirstWriter,
  ) {
    const db = joinDatabase(file);
    this.sqlite = db.$client;
    // It makes its own checkpoints, between its turns.
    this.sqlite.pragma("wal_autocheckpoint = 0");
    this.store = this.tables = tablesOf(db);
    announceWrites(this.tables, () => this.beforeWrite());
  }

  /** All that the work reads is of one moment. */
  async read<Result>(work: () => Promise<Result>): Promise<Result> {
    this.sqlite.exec("BEGIN");
    return work().finally(() => this.finish("ROLLBACK"));
  }

  change<Result>(actor: Actor, now: () => number, work: Work<Result>): Result {
    try {
      return this.attempt(actor, now, work, () => this.sqlite.exec("BEGIN"));
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      return this.attempt(actor, now, work, () => this.takeTurn());
    }
  }

  private attempt<Result>(actor: Actor, now: () => number, work: Work<Result>, begin: () => void): Result {
    let staged: Swarm[] = [];
    try {
      begin();
      const { events } = this.tables;
      const readAt = events.lastId();
      const tx = new Transaction(this.store, actor, now(), (swarms, rows) => {
        if (this.hasTurn) return atOnce(rows);
        staged = swarms;
        this.stage(rows);
        this.first.staged(swarms);
      });
      let changed = { swarms: new Set<string | null>(), names: [] as string[], upTo: readAt };
      const requireCurrent = (fact: Fact | undefined) => {
        if (fact && "swarmId" in fact && changed.swarms.has(fact.swarmId)) throw new Overtaken();
      };
      const requireUnchanged = (names: string[]) => {
        if (names.some((name) => changed.names.includes(name))) throw new Overtaken();
      };
      this.beforeWrite = () => {
        requireCurrent(tx.facts.at(-1));
        if (this.hasTurn) return;
        this.takeTurn();
        changed = {
          swarms: events.swarmsChangedAfter(readAt),
          names: events.namesChangedAfter(readAt),
          upTo: events.lastId(),
        };
        requireUnchanged(staged.map(({ board }) => `board ${board}`));
      };
      const result = work(tx);
      tx.facts.forEach(requireCurrent);
      if (changed.names.length > 0) requireUnchanged(events.namesChangedAfter(changed.upTo));
      this.finish("COMMIT");
      staged = [];
      if (this.hasTurn) this.first.committed(tx.facts);
      return result;
    } finally {
      this.beforeWrite = () => {};
      this.finish("ROLLBACK");
      this.endTurn();
      if (staged.length > 0) this.first.discard(staged.map(({ id }) => id));
    }
  }

  /** These commits need no flush of their own: the one that publishes the rows flushes them too. */
  private stage(rows: Pausable): void {
    this.finish("ROLLBACK");
    this.sqlite.pragma("synchronous = NORMAL");
    try {
      for (let isDone = false, turns = 1; !isDone; turns++) {
        this.takeTurn();
        const ends = performance.now() + TURN_MS;
        do isDone = rows.next().done === true;
        while (!isDone && performance.now() < ends);
        this.finish("COMMIT");
        this.endTurn();
        if (isDone || turns % TURNS_TO_A_CHECKPOINT === 0) this.checkpoint();
      }
    } finally {
      this.finish("ROLLBACK");
      this.sqlite.pragma("synchronous = FULL");
    }
  }

  private takeTurn(): void {
    this.finish("ROLLBACK");
    this.first.takeTurn();
    this.hasTurn = true;
    this.sqlite.exec("BEGIN IMMEDIATE");
  }

  private endTurn(): void {
    if (!this.hasTurn) return;
    this.hasTurn = false;
    this.first.endTurn();
  }

  /** Left to the server, it would come in the middle of a commit. */
  private checkpoint(): void {
    this.sqlite.pragma("wal_checkpoint(PASSIVE)");
  }

  private finish(how: "COMMIT" | "ROLLBACK"): void {
    if (this.sqlite.inTransaction) this.sqlite.exec(how);
  }
}

/** Has every query that writes call `announce` first. */
function announceWrites(part: object, announce: () => void): void {
  for (const [name, value] of Object.entries(part)) {
    if (typeof value === "object" && value !== null) announceWrites(value, announce);
    if (typeof value !== "function" || !WRITE_VERBS.some((verb) => name.startsWith(verb))) continue;
    const announced = (...args: unknown[]) => {
      announce();
      return value(...args);
    };
    Object.assign(part, { [name]: announced });
  }
}
