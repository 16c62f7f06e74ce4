import { z } from "zod";
import { briefingSchema } from "../board/briefing";
import { duration, listOf, name, text } from "../board/fields";
import { SIZES } from "../board/limits";
import { peerSchema } from "../board/message";
import { id } from "./inputs";
import { type Operation, post } from "./operation";

const claimSchema = z
  .object({
    run: z.object({
      id: z.string(),
      token: z.string().describe("For this run's heartbeats and its result."),
      lease: z.number().describe("The most seconds that may pass between heartbeats."),
      attempt: z.number(),
    }),
    briefing: briefingSchema,
    constraints: z.string().nullable().describe("The profile's."),
    workspace: z.string().describe("On the server's machine. Artifacts must be in it."),
    peers: z.array(peerSchema).optional().describe("In a hybrid swarm, the cards that it may message."),
  })
  .meta({ id: "Claim" });

function runVerb<Fields extends z.ZodRawShape, Output extends z.ZodType>(
  verb: string,
  description: string,
  fields: Fields,
  output: Output,
) {
  const input = z.strictObject({ id, ...fields });
  return { ...post(`/api/runs/:id/${verb}`, ["run"], description, input, output), outlivesRun: true as const };
}

export const claimOperations = {
  claim: {
    description: "Take the next ready card of an external profile. It is yours for as long as you send heartbeats.",
    method: "POST",
    path: "/api/claims",
    roles: ["owner", "agent", "worker"],
    input: z.strictObject({
      profile: name(SIZES.keyCharacters),
      wait: duration.optional().describe("Wait this many seconds for a card to be ready."),
    }),
    output: claimSchema.nullable(),
    mayBeEmpty: true,
  },
  heartbeatRun: runVerb(
    "heartbeat",
    "Renew the lease on a claimed card. After a 409 it is no longer yours: stop.",
    { activity: text(1000).optional().describe("What you are doing, for the board.") },
    z.object({ lease: z.number(), feedback: z.array(z.string()).describe("All that the card has been told so far.") }),
  ),
  completeRun: runVerb(
    "complete",
    "Hand off a claimed card. It may be sent again, and is recorded once.",
    { summary: text().optional(), data: z.unknown().optional(), artifacts: listOf(text()).optional() },
    z.object({}),
  ),
  failRun: runVerb("fail", "Fail this attempt at a claimed card.", { error: text(100_000) }, z.object({})),
} satisfies Record<string, Operation>;
