import type { WebhookConfig } from "../../board/config";
import { oneNamed } from "../../board/unknown-name";
import { type Notice, newDelivery, OCCASIONS } from "../../board/webhook";
import { noSuch } from "../../board/words";
import { HISTORY_PAGE } from "../../contract/history";
import { type Call, change, type Handlers } from "../../operations/call";
import { withTimeout } from "../../system/clock";
import { newId } from "../../system/ids";
import { destinationOf } from "./destination";

/** Enough for the test's own try, and for one that is under way ahead of it. */
const TEST_WAIT_MS = 40_000;

export const webhookHandlers = {
  listWebhooks: (_, call) => ({ webhooks: webhookViews(call) }),

  async testWebhook({ name }, call) {
    const { store, dispatcher, clock } = call;
    oneNamed("webhook", name, webhookViews(call), 'Webhooks are named under "webhooks" in the config.');
    const id = newId();
    await change(call, (tx) => tx.write.deliveries.insert(newDelivery(id, name, testNotice(name), tx.now)));
    const wasTried = () => store.deliveries.get(id).state !== "pending";
    await withTimeout(clock, TEST_WAIT_MS, [call.signal], (signal) => dispatcher.changed.until(wasTried, signal));
    return store.deliveries.get(id);
  },

  listDeliveries({ limit = HISTORY_PAGE, ...filter }, { store }) {
    const { rows, next } = store.deliveries.list({ ...filter, limit });
    return { deliveries: rows, next };
  },
} satisfies Partial<Handlers>;

function webhookViews(call: Call) {
  return Object.entries(call.config.fresh().webhooks ?? {}).map(([name, webhook]) => {
    const { format = "json", on = [...OCCASIONS], boards = null, secretEnv } = webhook;
    return { name, format, on, boards, signed: secretEnv !== undefined, problem: problemWith(name, webhook, call) };
  });
}

function problemWith(name: string, { url, urlEnv, boards = [] }: WebhookConfig, call: Call): string | null {
  if (url && urlEnv) return `It has an address, but sends to the one in ${urlEnv}. Keep one of the two.`;
  const destination = destinationOf(name, call);
  if (typeof destination === "string") return destination;
  const known = call.store.boards.all().map((board) => board.name);
  const stranger = boards.find((board) => !known.includes(board));
  return stranger === undefined ? null : noSuch("board", stranger, known);
}

function testNotice(name: string): Notice {
  const text = `This is a test of Muster's webhook "${name}".`;
  return { about: "webhook", occasion: "test", title: name, text, path: "/", board: null, swarmId: null, cardId: null };
}
