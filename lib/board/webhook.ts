import { z } from "zod";

export const WEBHOOK_FORMATS = ["json", "slack", "ntfy"] as const;
export const OCCASIONS = ["done", "failed", "cancelled", "needs_you"] as const;
export const DELIVERY_STATES = ["pending", "delivered", "failed"] as const;

export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];
export type Occasion = (typeof OCCASIONS)[number];

/** What a webhook has to say, whatever its format. */
export const noticeSchema = z
  .object({
    about: z.enum(["swarm", "card", "schedule", "webhook"]).describe("A `card` is a loose one."),
    occasion: z.enum([...OCCASIONS, "test"]),
    title: z.string(),
    text: z.string().describe("What happened, in a sentence."),
    path: z.string().describe("The page of the web app that shows it."),
    board: z.string().nullable(),
    swarmId: z.string().nullable(),
    cardId: z.string().nullable(),
  })
  .meta({ id: "Notice" });

/** One notice on its way to one webhook. It holds the webhook's name, since its address may be a secret. */
export const deliverySchema = z
  .object({
    id: z.string().describe("Sent as `webhook-id`, and the same on every try."),
    webhook: z.string(),
    notice: noticeSchema,
    state: z.enum(DELIVERY_STATES),
    tries: z.number(),
    error: z.string().nullable().describe("Why the latest try failed."),
    createdAt: z.number(),
    triedAt: z.number().nullable(),
    nextAt: z.number().nullable().describe("When it is tried next. Null unless it is pending."),
  })
  .meta({ id: "Delivery" });

export type Notice = z.infer<typeof noticeSchema>;
export type Delivery = z.infer<typeof deliverySchema>;

/** What webhooks have said of a swarm's needs, so that they say nothing twice. */
export interface NeedWatch {
  swarmId: string;
  /** A key for each need that was announced and is still open. */
  told: string[];
  /** New needs are gathered until then, unless the swarm settles. */
  quietUntil: number;
  /** When to look at the swarm's needs next. Null if nothing has happened that could add a need. */
  lookAt: number | null;
}

export interface Failure {
  error: string;
  /** The webhook was removed, or its receiver said that it is gone for good. */
  final?: boolean;
  /** The receiver asked for at least this long a pause. */
  pauseSeconds?: number;
}

/** The pause after each failed try. Together they outlast a night. */
export const RETRY_SECONDS = [2, 10, 60, 5 * 60, 30 * 60, 2 * 3600, 6 * 3600, 12 * 3600];
export const LONGEST_ASKED_SECONDS = 3600;

export function newDelivery(id: string, webhook: string, notice: Notice, now: number): Delivery {
  return { id, webhook, notice, state: "pending", tries: 0, error: null, createdAt: now, triedAt: null, nextAt: now };
}

/** Updates a delivery with the result of one try. A test is tried only once, because someone is waiting for its result. */
export function concludeTry(delivery: Delivery, failure: Failure | undefined, now: number): Delivery {
  const tried = { ...delivery, tries: delivery.tries + 1, triedAt: now, error: failure?.error ?? null, nextAt: null };
  if (!failure) return { ...tried, state: "delivered" };
  const pause = RETRY_SECONDS[delivery.tries];
  if (pause === undefined || failure.final || delivery.notice.occasion === "test") return { ...tried, state: "failed" };
  const asked = Math.min(failure.pauseSeconds ?? 0, LONGEST_ASKED_SECONDS);
  return { ...tried, nextAt: now + Math.max(pause, asked) * 1000 };
}
