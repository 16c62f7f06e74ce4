import { rm } from "node:fs/promises";
import { join } from "node:path";
import prettyMs from "pretty-ms";
import type { Card } from "../board/card";
import type { Actor } from "../board/event";
import { type Letter, MESSAGING, type Message, type Peer, type Received } from "../board/message";
import type { Note } from "../board/note";
import { messageOf, Refusal } from "../board/refusal";
import type { Peers } from "../operations/live-job";
import { appendNote } from "../operations/messages/notes";
import { EnoughTalk, requireRecipient, whyNoReply } from "../operations/messages/post";
import { madeBefore, once } from "../operations/once";
import type { Delivered } from "../runners/delivered";
import type { Work } from "../store/group-commit";
import type { Correspondence } from "../store/messages";
import { asReceived, peersOf } from "../store/peers";
import { withTimeout } from "../system/clock";
import { newId } from "../system/ids";
import type { LiveRun } from "./live-run";
import type { RunServices } from "./run-services";
import type { Suspension } from "./suspension";

interface Setting {
  live: LiveRun;
  card: Card;
  /** Copies files out of the workspace. */
  keep(paths: string[], into: string): Promise<string[]>;
  suspension: Suspension;
  delivered: Delivered;
}

export class LivePeers implements Peers {
  private waitedMs = 0;
  private readonly refusals = new Set<string>();

  constructor(
    private readonly setting: Setting,
    private readonly services: RunServices,
  ) {}

  /** What is in the briefing is delivered once there is a worker to read it, which a failed setup may prevent. */
  async deliverWithBriefing(briefed: Received[]): Promise<void> {
    const { live, delivered } = this.setting;
    if (delivered.take(briefed, markOf).length === 0) return;
    const isAtWork = () => this.services.store.runs.get(live.run.id).stage === "working";
    await live.changed.until(isAtWork, live.signal);
    if (!live.isStopped) await this.markDelivered(briefed);
  }

  list(): Peer[] {
    return peersOf(this.setting.card, this.services.store);
  }

  async send({ to, text, artifact: path, wait }: Letter, idempotencyKey?: string): Promise<Correspondence> {
    const { live, card, keep } = this.setting;
    const { store, home } = this.services;
    const request = ["sendMessage", to, text, path];
    const earlier = madeBefore({ store, actor: this.actor }, idempotencyKey, request);
    const read = (id: string) => {
      // A message is deleted with its recipient, and a later one may then take its id.
      const sent = store.messages.from(card.id).find((each) => each.id === Number(id) && each.text === text);
      if (sent) return sent;
      throw new Refusal("wrong_state", `"${to}" has been deleted, and the message with it.`);
    };
    if (earlier !== undefined) return read(earlier);
    const folder = join(home.run(live.run.id).sent, newId());
    try {
      // Before as well as after, so that a message which is refused costs no copy.
      requireRecipient(live.run, to, store);
      const [artifact = null] = await keep(path ? [path] : [], folder).catch((error) => {
        throw new Refusal("bad_input", messageOf(error));
      });
      const letter = { text, artifact, wantsReply: Boolean(wait) };
      const id = await this.change((tx) =>
        once(tx, idempotencyKey, request, () =>
          String(tx.addMessage(card, requireRecipient(live.run, to, store), letter)),
        ),
      );
      const sent = read(id);
      // A repeat may have overtaken it while its file was being copied.
      if (sent.artifact !== artifact) await rm(folder, { recursive: true, force: true });
      return sent;
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      if (error instanceof EnoughTalk) await this.noteRefusal(error);
      throw error;
    }
  }

  inbox(): Received[] {
    const { card, delivered } = this.setting;
    const { store } = this.services;
    const read = store.messages.to(card.id).filter((message) => delivered.has(markOf(message)));
    return asReceived(read, card, store);
  }

  hasUnread(): boolean {
    return this.unread().length > 0;
  }

  take(): Received[] {
    const { card, delivered } = this.setting;
    const news = delivered.take(this.unread(), markOf);
    if (news.length > 0) void this.markDelivered(news);
    return asReceived(news, card, this.services.store);
  }

  async waitForReply(recipientId: string, seconds: number, stopWaiting?: AbortSignal): Promise<string | undefined> {
    const { card } = this.setting;
    const { store } = this.services;
    const recipient = store.cards.get(recipientId);
    const { key, parentId } = recipient;
    const isGone = () => store.cards.isOver(recipientId);
    const hasReply = () => this.unread().some(({ fromId }) => fromId === recipientId);
    // Cards that wait in a ring would each hold up the next, so another's question ends the wait as a reply does.
    const isAsked = () => this.unread().some(({ wantsReply }) => wantsReply);
    const isOver = () => hasReply() || isAsked() || isGone();
    if (hasReply()) return undefined;
    const obstacle = whyNoReply(card, recipient, store);
    if (obstacle) return `No reply can come, because "${key}" ${obstacle}.`;

    // Waiting for a child that needs a person settles a swarm. This wait ends by itself, and so must not.
    const awaited = parentId === card.id ? card.id : recipientId;
    const timeUp = await this.wait(awaited, `Waiting for a reply from ${key}`, seconds, isOver, stopWaiting);
    if (hasReply()) return undefined;
    if (isGone()) return `"${key}" ${store.cards.find(recipientId) ? "ended" : "was deleted"} without replying.`;
    return isAsked() ? `"${key}" has not replied yet, and another card asks for a reply from you.` : timeUp;
  }

  async waitForAny(seconds: number, stopWaiting?: AbortSignal): Promise<string | undefined> {
    // Its own card cannot end meanwhile, so only a message or the time ends the wait.
    const { id } = this.setting.card;
    const timeUp = await this.wait(id, "Waiting for a message", seconds, () => this.hasUnread(), stopWaiting);
    return this.hasUnread() ? undefined : timeUp;
  }

  untilMessage(wait: (arrived: AbortSignal) => Promise<void>): Promise<void> {
    return this.watching(() => this.hasUnread(), wait);
  }

  notes(): Note[] {
    return this.services.store.notes.ofSwarm(this.setting.card.swarmId);
  }

  addNote(text: string): Promise<Note> {
    return this.change((tx) => appendNote(tx, this.setting.card.swarmId, text));
  }

  /** Returns what to say if nothing came. */
  private async wait(
    awaited: string,
    reason: string,
    seconds: number,
    isOver: () => boolean,
    stopWaiting?: AbortSignal,
  ) {
    const { clock } = this.services;
    const allowedMs = Math.min(seconds * 1000, MESSAGING.waitingPerRun * 1000 - this.waitedMs);
    if (allowedMs <= 0) {
      const refusal = new EnoughTalk(
        `This run has waited for messages for the ${MESSAGING.waitingPerRun / 60} minutes that it may.`,
      );
      await this.noteRefusal(refusal);
      return refusal.message;
    }
    const startedAt = clock.awake();
    await this.watching(isOver, (over) =>
      withTimeout(clock, allowedMs, [over, ...(stopWaiting ? [stopWaiting] : [])], (signal) =>
        this.setting.suspension.until([awaited], "message", reason, signal),
      ),
    );
    this.waitedMs += Math.min(allowedMs, clock.awake() - startedAt);
    return `Nothing came within ${prettyMs(allowedMs, { verbose: true })}.`;
  }

  /** Gives the wait a signal that fires once the condition holds. */
  private async watching(condition: () => boolean, wait: (met: AbortSignal) => Promise<void>): Promise<void> {
    const over = new AbortController();
    if (condition()) over.abort();
    const met = this.setting.live.changed.until(condition, over.signal).finally(() => over.abort());
    await Promise.all([met, wait(over.signal).finally(() => over.abort())]);
  }

  private unread(): Message[] {
    const { card, delivered } = this.setting;
    return this.services.store.messages.to(card.id).filter((message) => !delivered.has(markOf(message)));
  }

  private markDelivered(messages: Pick<Message, "id">[]): Promise<void> {
    return this.services.record((tx) => {
      for (const { id } of messages) tx.deliverMessage(this.setting.card, id);
    });
  }

  /** Once for each reason, or a worker that keeps trying would fill the history. */
  private async noteRefusal({ message: reason }: EnoughTalk): Promise<void> {
    if (this.refusals.has(reason)) return;
    this.refusals.add(reason);
    const { swarmId, id, key } = this.setting.card;
    await this.change((tx) => tx.record("message.refused", swarmId, id, { key, reason }));
  }

  private change<Result>(work: Work<Result>): Promise<Result> {
    return this.services.change(this.actor, work);
  }

  private get actor(): Actor {
    return { role: "run", name: this.setting.live.run.id };
  }
}

function markOf({ id }: Pick<Message, "id">): string {
  return `message ${id}`;
}
