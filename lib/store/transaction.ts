import type { Briefing } from "../board/briefing";
import { type Card, type Dependency, hasEnded } from "../board/card";
import type { Batch } from "../board/delegation";
import { type Actor, type Change, DISPATCHER, type Event } from "../board/event";
import type { Ledger } from "../board/ledger";
import type { Message } from "../board/message";
import type { Phase } from "../board/phase";
import { atOnce, type Pausable, piecesOf, visitEach } from "../board/pieces";
import { type FailureStreak, isResting } from "../board/profile-health";
import { refuse } from "../board/refusal";
import { detailOf, hasWorker, type Outcome, type Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import { dayOf } from "../board/token";
import type { ModelRequest } from "../board/usage";
import type { Verification } from "../board/verification";
import type { SwarmRecords } from "../plan/records";
import type { Fact, PagedGraph, ScheduledRun } from "../scheduler/facts";
import { tokensBehind } from "./run-tokens";
import type { Store, Tables } from "./store";

/** All that may still happen to a shelved swarm. */
const ON_THE_SHELF: Event["type"][] = ["swarm.shelved", "swarm.pruned", "swarm.merged", "run.metered"];

/** The tables that the scheduler follows. It must hear of every change to them. */
type Graph = "swarms" | "phases" | "cards" | "dependencies";
export type GraphWriter = Pick<Tables, Exclude<Graph, "cards">> & { cards: Omit<Tables["cards"], "update" | "remove"> };

/** How a change does its long work. A writer on another thread commits it a piece at a time, and lets others write. */
export interface Pacer {
  /** Writes the rows of new swarms. It may commit wherever `rows` yields. */
  stage(swarms: Swarm[], rows: Pausable): void;
  changeAhead(cards: Card[], change: (card: Card) => void): Card[];
}

const IN_ONE_COMMIT: Pacer = { stage: (_, rows) => atOnce(rows), changeAhead: (cards) => cards };

/** One actor's change to the board. Each method writes the rows, their event, and the fact for the scheduler. */
export class Transaction {
  /** For rows that neither the scheduler nor a run follows. The caller records their event, if they have one. */
  readonly write: Omit<Tables, Graph | "runs" | "events" | "archives">;
  private readonly tables: Tables;

  constructor(
    readonly store: Store,
    readonly actor: Actor,
    readonly now: number,
    private readonly pacer = IN_ONE_COMMIT,
    readonly facts: Fact[] = [],
  ) {
    this.write = this.tables = store as Tables;
  }

  /** The same change, dated otherwise. */
  at(time: number): Transaction {
    return new Transaction(this.store, this.actor, time, this.pacer, this.facts);
  }

  /** `more` writes whatever else belongs to it. */
  addSwarm(records: SwarmRecords, more?: Pausable): void {
    const { swarm, phases, dependencies } = records;
    const cards = records.cards.map((card) => this.store.history.inform(card, swarm));
    this.stage([swarm], function* (tables) {
      yield* visitEach(phases, tables.phases.insert);
      yield* visitEach(cards, tables.cards.insert);
      for (const piece of piecesOf(dependencies)) yield void tables.dependencies.insertAll(piece);
      if (more) yield* more;
    });
    this.publish({ ...records, cards, live: [] });
    this.record("swarm.created", swarm.id, null, { title: swarm.title, board: swarm.board, cards: cards.length });
  }

  /** Writes new swarms out of sight. If it is the first write of its change, that may take many commits. */
  stage(swarms: Swarm[], write: (tables: Tables) => Pausable): void {
    const { tables } = this;
    function* rows(): Pausable {
      yield* visitEach(swarms, tables.staging.insert);
      yield* write(tables);
    }
    this.pacer.stage(swarms, rows());
  }

  /** Brings a staged swarm into sight. The caller records the event. */
  publish(graph: PagedGraph & { swarm: Swarm }): void {
    this.tables.staging.save(graph.swarm);
    this.facts.push({ kind: "swarm_added", swarmId: graph.swarm.id, graph });
  }

  changeSwarm({ next: swarm, type, data }: Change<Swarm>): void {
    this.tables.swarms.update(swarm);
    this.record(type, swarm.id, null, data);
    this.facts.push({ kind: "swarm_changed", swarmId: swarm.id, swarm });
  }

  /** Gives a swarm other settings. Its cards stay as they are. */
  editSettings(swarm: Swarm, data: Event["data"]): void {
    // The event comes first, so that a refusal has the old title.
    this.record("swarm.edited", swarm.id, null, data);
    this.tables.swarms.update(swarm);
    this.facts.push({ kind: "swarm_changed", swarmId: swarm.id, swarm });
  }

  /** Onto the shelf, or off it. */
  moveSwarm({ next: swarm, type }: Change<Swarm>): void {
    this.tables.swarms.update(swarm);
    this.record(type, swarm.id, null);
    this.facts.push({ kind: "swarm_reshaped", swarmId: swarm.id });
  }

  /** It has no event of its own: the merge or the edit that calls for it has one. */
  requireFinalCheck(swarmId: string): void {
    const swarm: Swarm = { ...this.store.swarms.get(swarmId), finalCheck: "due" };
    this.tables.swarms.update(swarm);
    this.facts.push({ kind: "swarm_changed", swarmId, swarm });
  }

  notePruned({ next: swarm, type, data }: Change<Swarm>): void {
    this.tables.swarms.update(swarm);
    this.record(type, swarm.id, null, data);
  }

  changePhase({ next: phase, type }: Change<Phase>): void {
    this.tables.phases.update(phase);
    this.record(type, phase.swarmId, null, { phaseId: phase.id, name: phase.name });
    this.facts.push({ kind: "phase_changed", swarmId: phase.swarmId, phase });
  }

  /** Gives a phase another limit on its workers. Its place and its cards stay as they are. */
  limitPhase(phase: Phase): void {
    this.tables.phases.update(phase);
    this.record("swarm.edited", phase.swarmId, null, { phase: phase.name });
    this.facts.push({ kind: "phase_changed", swarmId: phase.swarmId, phase });
  }

  addCard(card: Card, after: string[]): void {
    const dependencies = after.map((afterId) => ({ cardId: card.id, afterId }));
    const cards = [this.insertCard(card)];
    this.tables.dependencies.insertAll(dependencies);
    this.facts.push({ kind: "cards_added", swarmId: card.swarmId, cards, dependencies });
  }

  /**
   * Gives the means to change a swarm's phases, limits, cards and dependencies at will. The scheduler then reads them afresh.
   * Name a card only if nothing else changes: a follower then reads only that one again.
   */
  editSwarm(swarmId: string, data: Event["data"], cardId: string | null = null): GraphWriter {
    this.record("swarm.edited", swarmId, cardId, data);
    this.facts.push({ kind: "swarm_reshaped", swarmId });
    return this.tables;
  }

  /** Puts a swarm back on the shelf, where it was when it was exported. */
  reshelve(swarm: Swarm): void {
    this.tables.swarms.update(swarm);
    this.facts.push({ kind: "swarm_reshaped", swarmId: swarm.id });
  }

  addBatch(batch: Batch, parent: Card, children: Card[], dependencies: Dependency[]): void {
    const { swarmId } = parent;
    this.tables.batches.insert(batch);
    const about = { key: parent.key, batchId: batch.id, tasks: children.length };
    this.record("card.delegated", swarmId, parent.id, { ...about, ...(children[0]?.role && { of: children[0].role }) });
    const cards = children.map((child) => this.insertCard(child));
    this.tables.dependencies.insertAll(dependencies);
    this.facts.push({ kind: "cards_added", swarmId, cards, dependencies });
  }

  changeCard({ next: card, type, data }: Change<Card>): void {
    this.tables.cards.update(card);
    const { key, status, role } = card;
    this.record(type, card.swarmId, card.id, { key, status, ...(role && { role }), ...data });
    this.facts.push({ kind: "card_changed", swarmId: card.swarmId, card });
    if (hasEnded(card.status)) for (const run of this.store.messages.waitingSendersTo(card.id)) this.rouse(run);
  }

  /**
   * If it is the first write of its change, and one swarm's cards are many, most of them are changed in commits of their own.
   * Those stay whatever follows, so make every check first. Returns the cards that are left to the caller.
   */
  changeAhead(cards: Card[], change: (card: Card) => void): Card[] {
    return this.pacer.changeAhead(cards, change);
  }

  /** Gives a card other terms. Its place and its links stay as they are. */
  editCard(card: Card): void {
    this.tables.cards.rewrite(card);
    this.record("swarm.edited", card.swarmId, card.id, { key: card.key });
    this.facts.push({ kind: "card_edited", swarmId: card.swarmId, card });
  }

  /** Only within an edit of its swarm. */
  removeCard(id: string): void {
    // Its messages go with it, so those who wait for its reply are found first.
    for (const run of this.store.messages.waitingSendersTo(id)) this.rouse(run);
    this.tables.cards.remove(id);
  }

  link(card: Card, earlier: Card): void {
    const dependency: Dependency = { cardId: card.id, afterId: earlier.id };
    this.tables.dependencies.insert(dependency);
    this.record("card.linked", card.swarmId, card.id, { key: card.key, after: earlier.key });
    this.facts.push({ kind: "card_linked", swarmId: card.swarmId, ...dependency });
  }

  unlink(card: Card, earlier: Card): void {
    const dependency: Dependency = { cardId: card.id, afterId: earlier.id };
    if (!this.tables.dependencies.remove(dependency)) {
      refuse(`The card "${card.key}" does not depend on "${earlier.key}".`);
    }
    this.record("card.unlinked", card.swarmId, card.id, { key: card.key, after: earlier.key });
    this.facts.push({ kind: "card_unlinked", swarmId: card.swarmId, ...dependency });
  }

  /** Its event is that of the card's start. */
  addRun(run: Run, briefing: Briefing): void {
    this.tables.runs.insert(run, this.tables.briefings.insertInputs(run.swarmId, briefing));
    this.noteRun(run, { profile: hasWorker(run) ? run.profile.name : null, awaits: null });
  }

  /** With `awaits`, the run gives up its slot until those cards have ended. A run that is over stays as it is. */
  stageRun(run: Run, stage: Run["stage"], awaits: Run["awaits"] = null): void {
    const { id, swarmId, cardId, profile, stage: before } = run;
    if (!this.tables.runs.updateStage({ id, stage, awaits })) return;
    if (stage !== before) this.record("run.staged", swarmId, cardId, { stage });
    this.noteRun(run, { profile: profile.name, awaits });
  }

  /** Returns false, having changed nothing, if the run had already ended or had been claimed. */
  placeRun({ id, swarmId, cardId }: Run, machine: string): boolean {
    if (!this.tables.runs.updateMachine({ id, machine })) return false;
    this.noteClaimer(id, this.actor);
    this.record("run.claimed", swarmId, cardId, { key: this.store.cards.get(cardId).key, machine });
    return true;
  }

  /** From here on the run has no more rights or life than this actor's token. */
  noteClaimer(runId: string, claimer: Actor): void {
    this.tables.runs.updateClaimer({ id: runId, claimedBy: this.store.tokens.ofActor(claimer)?.name ?? null });
  }

  noteStartCommit(runId: string, startCommit: string): void {
    this.tables.runs.updateStartCommit({ id: runId, startCommit });
  }

  /** Returns false, having changed nothing, if the run had already ended. */
  endRun(run: Run, outcome: Outcome, ledger: Ledger | null = null): boolean {
    const end = { id: run.id, outcome: outcome.kind, detail: detailOf(outcome), endedAt: this.now, ledger };
    if (!this.tables.runs.updateOutcome(end)) return false;
    this.noteRun(run, null);
    return true;
  }

  /** Its event is that of the answer, the steering or the permission. */
  addFeedback(cardId: string, text: string): void {
    this.tables.feedback.insert({ cardId, actor: this.actor, text, at: this.now });
  }

  addComment(card: Card, text: string): void {
    const duringRunId = this.store.runs.liveOfCard(card.id)?.id ?? null;
    this.tables.feedback.insertComment({ cardId: card.id, actor: this.actor, text, at: this.now, duringRunId });
    this.record("card.commented", card.swarmId, card.id, { key: card.key });
  }

  /** Returns its id. */
  addMessage(from: Card, to: Card, letter: Pick<Message, "text" | "artifact" | "wantsReply">): number {
    const { swarmId } = from;
    const id = this.tables.messages.insert({
      swarmId,
      fromId: from.id,
      toId: to.id,
      at: this.now,
      deliveredAt: null,
      ...letter,
    });
    this.record("message.sent", swarmId, from.id, { key: from.key, messageId: id, to: to.key, toId: to.id });
    const listener = this.store.runs.liveOfCard(to.id);
    if (listener) this.rouse(listener);
    return id;
  }

  deliverMessage(to: Card, id: number): void {
    if (!this.tables.messages.updateDelivered(id, this.now)) return;
    this.record("message.delivered", to.swarmId, to.id, { key: to.key, messageId: id });
  }

  /** Unless it names another commit, it is about the one that the card has handed in. */
  addVerification(card: Card, finding: Omit<Verification, "at" | "commit"> & { commit?: string }): void {
    const { kind, by, passed, commit = this.store.commits.ofCard(card.id)?.head ?? null } = finding;
    this.tables.verifications.insert(card.id, { ...finding, commit, at: this.now });
    if (passed) this.tables.handoffs.updateVerifiedBy(card.id, kind);
    this.record("card.verified", card.swarmId, card.id, { key: card.key, kind, by, passed });
  }

  addRequest(request: ModelRequest): void {
    const { swarmId, cardId, model, fallback, inputTokens, outputTokens, cachedTokens } = request;
    this.tables.requests.insert(request);
    const payers = tokensBehind({ id: request.runId, swarmId, cardId }, this.store);
    const amount = { tokens: inputTokens - cachedTokens + outputTokens, usd: request.usd ?? 0 };
    for (const { name } of payers) this.tables.tokens.updateSpending(name, dayOf(this.now), amount);
    this.record("run.metered", swarmId, cardId, { model, fallback, inputTokens, outputTokens, cachedTokens });
  }

  /** Notes how an agent profile's latest card ended: with a longer streak of failures, or with none. */
  setStreak(profile: string, streak: FailureStreak | undefined): void {
    const resting = isResting(streak);
    const changed = resting !== isResting(this.store.streaks.find(profile));
    if (streak) this.tables.streaks.save(streak);
    else this.tables.streaks.remove(profile);
    if (!changed) return;
    this.record(resting ? "profile.rested" : "profile.woken", null, null, { name: profile, error: streak?.error });
    this.facts.push({ kind: "profile_changed", profile, resting });
  }

  record(type: Event["type"], swarmId: string | null, cardId: string | null, data: Event["data"] = {}): void {
    if (swarmId !== null && this.actor !== DISPATCHER && !ON_THE_SHELF.includes(type)) this.requireInUse(swarmId);
    this.tables.events.insert({ at: this.now, type, actor: this.actor, swarmId, cardId, data });
  }

  /** Every change has an event, so this one guard keeps a shelved swarm as it is. */
  private requireInUse(swarmId: string): void {
    const title = this.store.shelf.titleOf(swarmId);
    if (title === undefined) return;
    refuse(`The swarm "${title}" is shelved. Bring it back first: muster unshelve ${swarmId}`);
  }

  /** Has the scheduler, and then the run itself, look again at whether it has anything left to wait for. */
  private rouse(run: Run): void {
    if (hasWorker(run)) this.noteRun(run, { profile: run.profile.name, awaits: run.awaits });
  }

  private noteRun({ swarmId, cardId }: Run, run: ScheduledRun | null): void {
    this.facts.push({ kind: "run_changed", swarmId, cardId, run });
  }

  private insertCard(planned: Card): Card {
    const card = this.store.history.inform(planned, this.store.swarms.get(planned.swarmId));
    const { key, status, parentId } = card;
    this.tables.cards.insert(card);
    this.record("card.created", card.swarmId, card.id, {
      key,
      status,
      parentId,
      phase: this.store.phases.get(card.phaseId).name,
    });
    return card;
  }
}
