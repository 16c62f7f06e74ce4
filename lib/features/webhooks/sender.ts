import { DISPATCHER } from "../../board/event";
import { USUAL_URL } from "../../board/limits";
import { messageOf } from "../../board/refusal";
import { concludeTry, type Delivery, type Failure } from "../../board/webhook";
import { fetchThrough } from "../../gateway/transport";
import type { Services } from "../../operations/call";
import { pause } from "../../system/clock";
import { AFTER_ERROR_MS, earliest } from "../../system/repeat";
import { Signal } from "../../system/signal";
import { destinationOf } from "./destination";
import { FORMATS } from "./formats";
import { send } from "./send";
import { standardHeaders } from "./signature";

/** Empties the outbox. Each webhook sends one message at a time, so a receiver that is slow holds up no other. */
export class WebhookSender {
  /** Fires when a webhook is free for its next message. */
  readonly freed = new Signal();
  /** The round that each webhook is on. */
  private readonly rounds = new Map<string, Promise<void>>();

  constructor(
    private readonly services: Services,
    private readonly url: string,
    private readonly stop: AbortSignal,
  ) {}

  /** Returns when the next message is due, of the webhooks that are free. */
  async sendDue(): Promise<number | undefined> {
    const { store, clock } = this.services;
    const now = clock.now();
    const next = store.deliveries.nextOfEach();
    for (const delivery of next) {
      const isDue = (delivery.nextAt ?? now) <= now || this.isRemoved(delivery);
      if (!isDue || this.rounds.has(delivery.webhook)) continue;
      this.rounds.set(delivery.webhook, this.round(delivery));
    }
    return earliest(next.map(({ webhook, nextAt }) => (this.rounds.has(webhook) ? null : nextAt)));
  }

  async idle(): Promise<void> {
    await Promise.all(this.rounds.values());
  }

  /** A faulty config may only seem to lack the webhook. */
  private isRemoved({ webhook }: Delivery): boolean {
    const { current, faults } = this.services.config;
    return faults.length === 0 && !Object.hasOwn(current.webhooks ?? {}, webhook);
  }

  private async round(delivery: Delivery): Promise<void> {
    try {
      const failure = await this.deliver(delivery);
      // A try that a shutdown cut short does not count as a failure of the receiver.
      if (!(failure && this.stop.aborted)) await this.record(delivery, failure);
    } catch (error) {
      console.error(`The webhook "${delivery.webhook}" is held up, and will try again: ${messageOf(error)}`);
      await pause(this.services.clock, AFTER_ERROR_MS, this.stop);
    }
    this.rounds.delete(delivery.webhook);
    this.freed.emit();
  }

  private async deliver(delivery: Delivery): Promise<Failure | undefined> {
    const { config, clock, env, giveWay } = this.services;
    const destination = destinationOf(delivery.webhook, this.services);
    if (typeof destination === "string") return { error: destination, final: this.isRemoved(delivery) };
    const base = config.current.publicUrl ?? (giveWay ? USUAL_URL : this.url);
    const link = new URL(base.replace(/\/+$/, "") + delivery.notice.path).href;
    const { headers, body } = FORMATS[destination.format](delivery, link);
    const signed = { ...headers, ...standardHeaders(delivery.id, clock.now(), body, destination.secret) };
    // A webhook has no proxy of its own, so it is reached as a profile that sets none would reach it.
    const fetch = await fetchThrough(config.current.defaults?.proxy, env);
    return send(destination.url, { headers: signed, body }, { fetch, clock, stop: this.stop });
  }

  private record(delivery: Delivery, failure: Failure | undefined): Promise<void> {
    return this.services.dispatcher.change(DISPATCHER, (tx) => {
      const tried = concludeTry(delivery, failure, tx.now);
      const { id, webhook, state, tries, error } = tried;
      tx.write.deliveries.update(tried);
      tx.record("webhook.attempted", null, null, { id, webhook, state, tries, error });
    });
  }
}
