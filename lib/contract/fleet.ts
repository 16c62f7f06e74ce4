import { z } from "zod";
import { duration, name, oneOf, wholeNumber } from "../board/fields";
import { SIZES } from "../board/limits";
import { transcriptEntrySchema } from "../board/transcript";
import { id } from "./inputs";
import { type Operation, post } from "./operation";

/* What `muster worker` says to the board. Temporal brings it only the ids of runs. */

/** Rises when a board and a worker of different releases would no longer understand each other. */
export const FLEET_PROTOCOL = 3;

const machine = name(SIZES.keyCharacters).describe("An id that the worker makes up when it starts.");
const wait = duration.optional().describe("Hold the answer for this many seconds.");
const holder = { id, machine, token: z.string().describe("The run's, as proof of the claim.") };

const orderSchema = z.object({ id: z.string(), verb: z.string(), input: z.unknown() });

const reportSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("answer"), order: z.string(), value: z.unknown().optional() }),
  z.object({ kind: z.literal("error"), order: z.string(), message: z.string() }),
  z.object({ kind: z.literal("activity"), text: z.string().max(1000) }),
  z.object({ kind: z.literal("transcript"), entries: z.array(transcriptEntrySchema) }),
  z.object({ kind: z.literal("output"), text: z.string() }),
  z.object({ kind: z.literal("refusal"), text: z.string() }),
  z.object({ kind: z.literal("quit"), reason: z.string().max(1000) }),
]);

export type Order = z.infer<typeof orderSchema>;
export type Report = z.infer<typeof reportSchema>;

function forWorkers<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  path: string,
  description: string,
  input: Input,
  output: Output,
) {
  const about = `For \`muster worker\`. ${description}`;
  return {
    ...post(path, ["owner", "worker"], about, z.strictObject(input), z.object(output)),
    unrationed: true as const,
  };
}

export const fleetOperations = {
  checkIn: forWorkers(
    "/api/machines",
    "Say that a machine serves a queue, again and again for as long as it does.",
    {
      protocol: z.int(),
      machine,
      name: name(SIZES.keyCharacters),
      queue: name(SIZES.keyCharacters),
      capacity: wholeNumber(1),
      state: oneOf("starting", "serving", "draining", "gone"),
      wait,
    },
    { namespace: z.string(), heartbeat: z.number().describe("The most seconds that the machine may be silent.") },
  ),
  claimRun: forWorkers(
    "/api/runs/:id/claim",
    "Claim a run that Temporal has delivered. Only the first claim succeeds; the rest get 409.",
    { id, machine },
    { token: z.string(), heartbeat: z.number(), orders: z.array(orderSchema).describe("Those given so far.") },
  ),
  takeOrders: forWorkers(
    "/api/runs/:id/orders",
    "Ask what to do next for a claimed run. After a 409 it is over: stop.",
    { ...holder, seen: z.string().optional().describe("The id of the last order that arrived."), wait },
    { orders: z.array(orderSchema) },
  ),
  sendReports: forWorkers(
    "/api/runs/:id/reports",
    "Send the results of a claimed run's orders. A report that is sent again counts once.",
    { ...holder, first: z.int().describe("The number of the first report, from 1."), reports: z.array(reportSchema) },
    { heard: z.int().describe("The number of the last report that the board has taken.") },
  ),
} satisfies Record<string, Operation>;
