import { type Database, joinDatabase } from "../../db/connection";
import type { Card } from "../board/card";
import type { Actor } from "../board/event";
import { atOnce, type Pausable } from "../board/pieces";
import type { Swarm } from "../board/swarm";
import type { Fact } from "../scheduler/facts";
import type { Work } from "./group-commit";
import { type Store, type Tables, tablesOf, WRITE_VERBS } from "./store";
import { Transaction } from "./transaction";

/** How long it writes before it lets the server have a turn. */
const TURN_MS = 15;
const TURNS_TO_A_CHECKPOINT = 4;
/** So many cards take about a turn. They are left to the last commit, which a change that is made again must have work for. */
const CARDS_IN_LAST_COMMIT = 250;

/** What a second writer needs of the first. Each call returns when the first has done it. */
interface FirstWriter {
  /** It makes no commit from here until `endTurn`. */
  takeTurn(): void;
  endTurn(): void;
  /** These are staged in full. */
  staged(swarms: Swarm[]): void;
  /** Until the change has ended, only runs that are under way change this swarm. Returns false if it was held already. */
  hold(swarmId: string): boolean;
  /** Within the turn. */
  committed(facts: Fact[]): void;
  /** Nothing will come of what has been staged. */
  discard(swarmIds: string[]): void;
}

class Overtaken extends Error {}
class OvertakenBeforeHold extends Error {}

/**
 * Makes changes from another thread, through a connection of its own. A change reads from a snapshot, holding up nobody,
 * and takes the turn only with its first write. Ahead of that, in many short turns, it stages new swarms or changes a swarm's
 * cards. If anything that it changes, or a new swarm's board, has changed since the snapshot, what is left of it is made
 * again, all within one turn.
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
      if (error instanceof OvertakenBeforeHold) return this.change(actor, now, work);
      if (!(error instanceof Overtaken)) throw error;
      return this.attempt(actor, now, work, () => this.takeTurn());
    }
  }

  private attempt<Result>(actor: Actor, now: () => number, work: Work<Result>, begin: () => void): Result {
    let staged: Swarm[] = [];
    try {
      begin();
      const { events } = this.tables;
      let readAt = events.lastId();
      const tx: Transaction = new Transaction(this.store, actor, now(), {
        stage: (swarms, rows) => {
          if (this.hasTurn) return atOnce(rows);
          staged = swarms;
          this.stage(rows);
          this.first.staged(swarms);
        },
        changeAhead: (cards, change) => {
          if (this.hasTurn || cards.length <= CARDS_IN_LAST_COMMIT) return cards;
          readAt = this.changeInTurns(cards.slice(0, -CARDS_IN_LAST_COMMIT), change, tx.facts, readAt);
          return cards.slice(-CARDS_IN_LAST_COMMIT);
        },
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
      this.inTurns(rows);
    } finally {
      this.finish("ROLLBACK");
      this.sqlite.pragma("synchronous = FULL");
    }
  }

  /** Passes over a card that somebody else has moved on. Returns the id of the last event that it knows of. */
  private changeInTurns(cards: Card[], change: (card: Card) => void, facts: Fact[], readAt: number): number {
    const { events, cards: stored } = this.tables;
    const swarmId = cards[0]?.swarmId ?? "";
    let [knownUpTo, isOvertaken] = [readAt, false];
    function* changes(): Pausable {
      for (const { id, status } of cards) {
        const card = stored.find(id);
        if (card?.status === status) change(card);
        yield;
      }
    }
    // What is committed ahead cannot be undone, so the checks must have seen every caller's change.
    this.finish("ROLLBACK");
    if (this.first.hold(swarmId) && events.swarmsChangedAfter(readAt).has(swarmId)) throw new OvertakenBeforeHold();
    this.inTurns(changes(), {
      begun: () => (isOvertaken ||= events.swarmsChangedAfter(knownUpTo).has(swarmId)),
      committed: () => {
        knownUpTo = events.lastId();
        this.first.committed(facts.splice(0));
      },
    });
    if (isOvertaken) throw new Overtaken();
    return knownUpTo;
  }

  private inTurns(work: Pausable, inEach?: { begun(): void; committed(): void }): void {
    for (let isDone = false, turns = 1; !isDone; turns++) {
      this.takeTurn();
      inEach?.begun();
      const ends = performance.now() + TURN_MS;
      do isDone = work.next().done === true;
      while (!isDone && performance.now() < ends);
      this.finish("COMMIT");
      inEach?.committed();
      this.endTurn();
      if (isDone || turns % TURNS_TO_A_CHECKPOINT === 0) this.checkpoint();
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
