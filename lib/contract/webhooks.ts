import { z } from "zod";
import { oneOf, text } from "../board/fields";
import { DELIVERY_STATES, deliverySchema, OCCASIONS, WEBHOOK_FORMATS } from "../board/webhook";
import { historyPaging } from "./history";
import { next } from "./inputs";
import { type Operation, OWNERS } from "./operation";

const webhookSchema = z
  .object({
    name: z.string(),
    format: z.enum(WEBHOOK_FORMATS),
    on: z.array(z.enum(OCCASIONS)),
    boards: z.array(z.string()).nullable().describe("Null is every board."),
    signed: z.boolean(),
    problem: z.string().nullable().describe("What is amiss in its set-up."),
  })
  .meta({ id: "Webhook" });

export const webhookOperations = {
  listWebhooks: {
    description: "List the webhooks of the config. Their addresses are never shown.",
    method: "GET",
    path: "/api/webhooks",
    roles: OWNERS,
    input: z.strictObject({}),
    output: z.object({ webhooks: z.array(webhookSchema) }),
  },
  testWebhook: {
    description: "Send a test message, once, and say how it went.",
    method: "POST",
    path: "/api/webhooks/:name/test",
    roles: OWNERS,
    input: z.strictObject({ name: z.string() }),
    output: deliverySchema,
  },
  listDeliveries: {
    description: "List what webhooks have sent and have yet to send, newest first.",
    method: "GET",
    path: "/api/deliveries",
    roles: OWNERS,
    input: z.strictObject({
      webhook: text().optional(),
      state: oneOf(...DELIVERY_STATES).optional(),
      ...historyPaging,
    }),
    output: z.object({ deliveries: z.array(deliverySchema), next }),
  },
} satisfies Record<string, Operation>;
