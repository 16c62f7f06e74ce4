import type { WebhookConfig } from "../../board/config";
import { DISPATCHER, type Event } from "../../board/event";
import { type Notice, newDelivery } from "../../board/webhook";
import type { Services } from "../../operations/call";
import type { Transaction } from "../../store/transaction";
import { newId } from "../../system/ids";
import { earliest } from "../../system/repeat";
import { NeedSurvey } from "./need-survey";
import { noticeOf } from "./notices";

/**
 * Fills the outbox from the event table. Deliveries commit together with the cursor that passes their events, so
 * after a kill each event is turned into deliveries exactly once.
 */
export class Collector {
  /** This is ahead of the stored cursor only by events that need no notice. It is undefined while there is no webhook. */
  private cursor: number | undefined;

  constructor(private readonly services: Services) {
    this.cursor = services.store.outboxCursor.get();
  }

  /** Returns when needs that are being gathered are to be announced. */
  async collect(): Promise<number | undefined> {
    const { store, config, clock } = this.services;
    const webhooks = Object.entries(config.current.webhooks ?? {});
    if (webhooks.length === 0) {
      if (this.cursor !== undefined) await this.moveTo(undefined);
      return undefined;
    }
    const last = store.events.lastId();
    // The first webhook is told nothing of what happened before it.
    if (this.cursor === undefined) await this.moveTo(last);

    const survey = new NeedSurvey(this.services, clock.now());
    const notices: Notice[] = [];
    let cursor = this.cursor ?? last;
    let history = 0;
    for (const event of this.eventsAfter(cursor)) {
      cursor = event.id;
      // Events from an imported archive are not news. They share a commit with the event that counts them.
      if (history-- > 0) continue;
      if (event.type === "board.imported") history = Number(event.data.events);
      const notice = noticeOf(event, store);
      if (notice) notices.push(notice);
      survey.hear(event);
    }
    notices.push(...(await survey.look()));

    if (notices.length === 0 && !survey.hasChanges()) this.cursor = cursor;
    else {
      await this.moveTo(cursor, (tx) => {
        survey.save(tx);
        for (const notice of notices) post(tx, notice, webhooks);
      });
    }
    return earliest(store.needWatches.awaited().map(({ lookAt }) => lookAt));
  }

  private *eventsAfter(cursor: number): Generator<Event> {
    const { events } = this.services.store;
    for (let page = events.pageAfter(cursor); page.length > 0; page = events.pageAfter(page.at(-1)?.id ?? cursor)) {
      yield* page;
    }
  }

  private async moveTo(cursor: number | undefined, work?: (tx: Transaction) => void): Promise<void> {
    await this.services.dispatcher.change(DISPATCHER, (tx) => {
      work?.(tx);
      tx.write.outboxCursor.save(cursor);
    });
    this.cursor = cursor;
  }
}

function post(tx: Transaction, notice: Notice, webhooks: [string, WebhookConfig][]): void {
  for (const [name, { on, boards }] of webhooks) {
    if (on?.every((occasion) => occasion !== notice.occasion)) continue;
    if (boards?.every((board) => board !== notice.board)) continue;
    tx.write.deliveries.insert(newDelivery(newId(), name, notice, tx.now));
  }
}
