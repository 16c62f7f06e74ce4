import { z } from "zod";
import { childSchema } from "../board/briefing";
import { delegateSchema } from "../board/delegation";
import { duration, text } from "../board/fields";
import { waitingSchema } from "../board/waiting";
import { id, idempotencyKey, wait } from "./inputs";
import type { Operation } from "./operation";

const delegationSchema = z
  .object({
    id: z.string().describe("The handle to wait with again."),
    status: z
      .enum(["running", "needs_you", "done", "failed"])
      .describe("The last two are final. It has failed if any task did, and the others' results are still here."),
    text: z.string().describe("How it stands, in a sentence."),
    results: z.array(childSchema.extend({ waitingOn: waitingSchema.nullable() })).describe("In the order asked."),
  })
  .meta({ id: "Delegation" });

export type Delegation = z.infer<typeof delegationSchema>;

const board = text().optional().describe("Where the work is done. Not for a run's token.");

export const delegationOperations = {
  delegate: {
    description: "Hand out a batch of tasks, and get their results. With a run's token, they are its card's children.",
    method: "POST",
    path: "/api/delegations",
    roles: ["owner", "agent", "run"],
    input: delegateSchema.extend({
      board,
      wait: duration.optional().describe("Answer after this many seconds at the latest. Default: when all have ended."),
      idempotencyKey,
    }),
    output: delegationSchema,
    creates: true,
  },
  getDelegation: {
    description: "Read a batch's results, or wait for them again.",
    method: "GET",
    path: "/api/delegations/:id",
    roles: ["owner", "agent", "run"],
    input: z.strictObject({ id, wait }),
    output: delegationSchema,
  },
  describeDelegation: {
    description: "Read whom this token may delegate to, and the policy that would apply, as a tool's description.",
    method: "GET",
    path: "/api/delegation",
    roles: ["owner", "agent", "run"],
    input: z.strictObject({ board }),
    output: z.object({ description: z.string() }),
  },
} satisfies Record<string, Operation>;
