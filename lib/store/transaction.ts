import type { Attachment } from "../board/attachment";
import type { Board } from "../board/board";
import { type Card, type Dependency, hasEnded } from "../board/card";
import type { Batch } from "../board/delegation";
import { type Actor, type Change, DISPATCHER, type Event } from "../board/event";
import type { Ledger } from "../board/ledger";
import type { Message } from "../board/message";
import type { Note } from "../board/note";
import type { Phase } from "../board/phase";
import { type FailureStreak, isResting } from "../board/profile-health";
import { Refusal } from "../board/refusal";
import { detailOf, hasWorker, type Outcome, type Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import { dayOf, type Token } from "../board/token";
import type { ModelRequest } from "../board/usage";
import type { Verification } from "../board/verification";
import type { SwarmRecords } from "../plan/records";
import type { Fact, ScheduledRun } from "../scheduler/facts";
import type { Store } from "./store";

/** All that may still happen to a shelved swarm. */
const ON_THE_SHELF: Event["type"][] = ["swarm.shelved", "swarm.pruned", "swarm.merged", "run.metered"];

/** One actor's change to the board. Each method writes the rows, their event, and the fact for the scheduler. */
export class Transaction {
  readonly facts: Fact[] = [];

  constructor(
    readonly store: Store,
    readonly actor: Actor,
    readonly now: number,
  ) {}

  addBoard(board: Board): void {
    if (!this.store.boards.insert(board)) {
      throw new Refusal("wrong_state", `There is already a board "${board.name}". Choose another name.`);
    }
    this.record("board.created", null, null, { name: board.name });
  }

  changeBoard(board: Board): void {
    this.store.boards.update(board);
    this.record("board.changed", null, null, { name: board.name });
  }

  addToken(token: Token): void {
    this.store.tokens.insert(token);
    this.record("token.created", null, null, { name: token.name, role: token.role });
  }

  /** Replaces the secret of a sign-in link with the one that its browser keeps. */
  signIn(token: Token, hash: string): void {
    this.store.tokens.update({ ...token, hash, linkExpiresAt: null });
    this.record("token.signed_in", null, null, { name: token.name });
  }

  revokeToken(token: Token): Token {
    const revoked = { ...token, revokedAt: this.now };
    this.store.tokens.update(revoked);
    this.record("token.revoked", null, null, { name: token.name });
    return revoked;
  }

  addSwarm(records: SwarmRecords): void {
    const { swarm, phases, dependencies } = records;
    const cards = records.cards.map((card) => this.store.history.inform(card, swarm));
    this.store.swarms.insert(swarm);
    for (const phase of phases) this.store.phases.insert(phase);
    for (const card of cards) this.store.cards.insert(card);
    this.store.dependencies.insertAll(dependencies);
    this.record("swarm.created", swarm.id, null, { title: swarm.title, board: swarm.board, cards: cards.length });
    this.facts.push({ kind: "swarm_added", swarmId: swarm.id, graph: { ...records, cards, live: [] } });
  }

  changeSwarm({ next: swarm, type, data }: Change<Swarm>): void {
    this.store.swarms.update(swarm);
    this.record(type, swarm.id, null, data);
    this.facts.push({ kind: "swarm_changed", swarmId: swarm.id, swarm });
  }

  /** Onto the shelf, or off it. */
  moveSwarm({ next: swarm, type }: Change<Swarm>): void {
    this.store.swarms.update(swarm);
    this.record(type, swarm.id, null);
    // The scheduler holds no swarm that is all done, on the shelf or off it.
    if (this.store.graphs.isUnfinished(swarm.id)) this.facts.push({ kind: "swarm_reshaped", swarmId: swarm.id });
  }

  notePruned({ next: swarm, type, data }: Change<Swarm>): void {
    this.store.swarms.update(swarm);
    this.record(type, swarm.id, null, data);
  }

  changePhase({ next: phase, type }: Change<Phase>): void {
    this.store.phases.update(phase);
    this.record(type, phase.swarmId, null, { phaseId: phase.id, name: phase.name });
    this.facts.push({ kind: "phase_changed", swarmId: phase.swarmId, phase });
  }

  addCard(card: Card, after: string[]): void {
    const dependencies = after.map((afterId) => ({ cardId: card.id, afterId }));
    const cards = [this.insertCard(card)];
    this.store.dependencies.insertAll(dependencies);
    this.facts.push({ kind: "cards_added", swarmId: card.swarmId, cards, dependencies });
  }

  /**
   * Call it after changing a swarm's phases, limits or dependencies in the store. The scheduler reads them afresh.
   * Name a card only if nothing else changed: a follower then reads only that one again.
   */
  reshaped(swarmId: string, data: Event["data"], cardId: string | null = null): void {
    this.record("swarm.edited", swarmId, cardId, data);
    this.facts.push({ kind: "swarm_reshaped", swarmId });
  }

  addBatch(batch: Batch, parent: Card, children: Card[], dependencies: Dependency[]): void {
    const { swarmId } = parent;
    this.store.batches.insert(batch);
    this.record("card.delegated", swarmId, parent.id, { key: parent.key, batchId: batch.id, tasks: children.length });
    const cards = children.map((child) => this.insertCard(child));
    this.store.dependencies.insertAll(dependencies);
    this.facts.push({ kind: "cards_added", swarmId, cards, dependencies });
  }

  changeCard({ next: card, type, data }: Change<Card>): void {
    this.store.cards.update(card);
    this.record(type, card.swarmId, card.id, { key: card.key, status: card.status, ...data });
    this.facts.push({ kind: "card_changed", swarmId: card.swarmId, card });
    if (hasEnded(card.status)) for (const run of this.store.messages.waitingSendersTo(card.id)) this.rouse(run);
  }

  /** Follow it with `reshaped`. */
  removeCard(id: string): void {
    // Its messages go with it, so those who wait for its reply are found first.
    for (const run of this.store.messages.waitingSendersTo(id)) this.rouse(run);
    this.store.cards.remove(id);
  }

  link(card: Card, earlier: Card): void {
    const dependency: Dependency = { cardId: card.id, afterId: earlier.id };
    this.store.dependencies.insert(dependency);
    this.record("card.linked", card.swarmId, card.id, { key: card.key, after: earlier.key });
    this.facts.push({ kind: "card_linked", swarmId: card.swarmId, ...dependency });
  }

  unlink(card: Card, earlier: Card): void {
    const dependency: Dependency = { cardId: card.id, afterId: earlier.id };
    if (!this.store.dependencies.remove(dependency)) {
      throw new Refusal("wrong_state", `The card "${card.key}" does not depend on "${earlier.key}".`);
    }
    this.record("card.unlinked", card.swarmId, card.id, { key: card.key, after: earlier.key });
    this.facts.push({ kind: "card_unlinked", swarmId: card.swarmId, ...dependency });
  }

  /** Its event is that of the card's start. */
  addRun(run: Run): void {
    this.store.runs.insert(run);
    this.noteRun(run, { profile: hasWorker(run) ? run.profile.name : null, awaits: null });
  }

  /** With `awaits`, the run gives up its slot until those cards have ended. A run that is over stays as it is. */
  stageRun(run: Run, stage: Run["stage"], awaits: Run["awaits"] = null): void {
    const { id, swarmId, cardId, profile, stage: before } = run;
    if (!this.store.runs.restage({ id, stage, awaits })) return;
    if (stage !== before) this.record("run.staged", swarmId, cardId, { stage });
    this.noteRun(run, { profile: profile.name, awaits });
  }

  /** Returns false, having changed nothing, if the run had already ended or had been claimed. */
  placeRun({ id, swarmId, cardId }: Run, machine: string): boolean {
    if (!this.store.runs.place({ id, machine })) return false;
    this.record("run.claimed", swarmId, cardId, { key: this.store.cards.get(cardId).key, machine });
    return true;
  }

  /** Returns false, having changed nothing, if the run had already ended. */
  endRun(run: Run, outcome: Outcome, ledger: Ledger | null = null): boolean {
    const end = { id: run.id, outcome: outcome.kind, detail: detailOf(outcome), endedAt: this.now, ledger };
    if (!this.store.runs.end(end)) return false;
    this.noteRun(run, null);
    return true;
  }

  /** Its event is that of the answer, the steering or the permission. */
  addFeedback(cardId: string, text: string): void {
    this.store.feedback.insert({ cardId, actor: this.actor, text, at: this.now });
  }

  addComment(card: Card, text: string): void {
    const duringRunId = this.store.runs.liveOfCard(card.id)?.id ?? null;
    this.store.feedback.insertComment({ cardId: card.id, actor: this.actor, text, at: this.now, duringRunId });
    this.record("card.commented", card.swarmId, card.id, { key: card.key });
  }

  attach(card: Card, file: Omit<Attachment, "author" | "at">): void {
    this.store.attachments.insert(card.id, { ...file, author: this.actor, at: this.now });
    this.record("card.attached", card.swarmId, card.id, { key: card.key, attachmentId: file.id, name: file.name });
  }

  detach(card: Card, { id, name }: Attachment): void {
    this.store.attachments.remove(id);
    this.record("card.detached", card.swarmId, card.id, { key: card.key, attachmentId: id, name });
  }

  /** Returns its id. */
  addMessage(from: Card, to: Card, letter: Pick<Message, "text" | "artifact" | "wantsReply">): number {
    const { swarmId } = from;
    const id = this.store.messages.insert({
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
    if (!this.store.messages.deliver(id, this.now)) return;
    this.record("message.delivered", to.swarmId, to.id, { key: to.key, messageId: id });
  }

  addNote(swarmId: string, by: Card | null, text: string): Note {
    const note = { author: this.actor, card: by && { id: by.id, key: by.key }, text, at: this.now };
    const id = this.store.notes.insert(swarmId, note);
    this.record("note.added", swarmId, by?.id ?? null, { noteId: id, key: by?.key });
    return { id, ...note };
  }

  addVerification(card: Card, finding: Omit<Verification, "at">): void {
    const { kind, by, passed } = finding;
    this.store.verifications.insert(card.id, { ...finding, at: this.now });
    if (passed) this.store.handoffs.markVerified(card.id, kind);
    this.record("card.verified", card.swarmId, card.id, { key: card.key, kind, by, passed });
  }

  addRequest(request: ModelRequest): void {
    const { swarmId, cardId, model, fallback, inputTokens, outputTokens, cachedTokens } = request;
    this.store.requests.insert(request);
    const payer = this.store.tokens.ofActor(this.store.swarms.get(swarmId).createdBy);
    const amount = { tokens: inputTokens - cachedTokens + outputTokens, usd: request.usd ?? 0 };
    if (payer) this.store.tokens.charge(payer.name, dayOf(this.now), amount);
    this.record("run.metered", swarmId, cardId, { model, fallback, inputTokens, outputTokens, cachedTokens });
  }

  /** Notes how an agent profile's latest card ended: with a longer streak of failures, or with none. */
  setStreak(profile: string, streak: FailureStreak | undefined): void {
    const resting = isResting(streak);
    const changed = resting !== isResting(this.store.streaks.find(profile));
    if (streak) this.store.streaks.save(streak);
    else this.store.streaks.remove(profile);
    if (!changed) return;
    this.record(resting ? "profile.rested" : "profile.woken", null, null, { name: profile, error: streak?.error });
    this.facts.push({ kind: "profile_changed", profile, resting });
  }

  record(type: Event["type"], swarmId: string | null, cardId: string | null, data: Event["data"] = {}): void {
    if (swarmId !== null && this.actor !== DISPATCHER && !ON_THE_SHELF.includes(type)) this.requireInUse(swarmId);
    this.store.events.insert({ at: this.now, type, actor: this.actor, swarmId, cardId, data });
  }

  /** Every change has an event, so this one guard keeps a shelved swarm as it is. */
  private requireInUse(swarmId: string): void {
    const title = this.store.shelf.titleOf(swarmId);
    if (title === undefined) return;
    throw new Refusal(
      "wrong_state",
      `The swarm "${title}" is shelved. Bring it back first: muster unshelve ${swarmId}`,
    );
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
    this.store.cards.insert(card);
    this.record("card.created", card.swarmId, card.id, {
      key,
      status,
      parentId,
      phase: this.store.phases.get(card.phaseId).name,
    });
    return card;
  }
}
