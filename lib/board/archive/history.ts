import { z } from "zod";
import { actorSchema, eventSchema } from "../event";
import { HOLDUPS, RUN_WAITS, TOOL_KINDS } from "../ledger";
import { PHASE_MODES } from "../phase";
import { profileSchema } from "../profile";
import { OUTCOME_KINDS, RUN_PURPOSES, RUN_STAGES } from "../run";
import { filePath, id, optionalText, policyNumber, quantity, tally, time } from "./fields";

const measures = z.object({
  spans: z.array(z.object({ kind: z.enum([...RUN_WAITS, ...TOOL_KINDS]), start: time, end: time })),
  peakBytes: quantity.nullable(),
  swarmPeakBytes: quantity.nullable(),
  survivors: z.boolean(),
});

const run = z.object({
  id,
  cardId: id,
  purpose: z.enum(RUN_PURPOSES),
  stage: z.enum(RUN_STAGES),
  attempt: tally,
  profile: profileSchema,
  policy: policyNumber,
  machine: optionalText.default(null),
  startedAt: time,
  endedAt: time.nullable(),
  outcome: z.enum(OUTCOME_KINDS).nullable().describe("Null if it was live."),
  detail: optionalText,
  measures: measures.nullable(),
});

const batch = z.object({
  id,
  parentId: id,
  runId: id,
  title: z.string(),
  mode: z.enum(PHASE_MODES),
  fingerprint: z.string().describe("Of its tasks, so that a parent which starts again does not delegate them twice."),
  createdAt: time,
});

const request = z.object({
  runId: id,
  model: z.string(),
  server: optionalText.describe("The origin of its endpoint. Null for an agent program's own login."),
  fallback: z.boolean(),
  estimated: z.boolean(),
  inputTokens: quantity,
  outputTokens: quantity,
  cachedTokens: quantity,
  usd: quantity.nullable(),
  startedAt: time,
  endedAt: time,
});

const message = z.object({
  fromId: id,
  toId: id,
  text: z.string(),
  artifact: filePath.nullable(),
  wantsReply: z.boolean(),
  at: time,
  deliveredAt: time.nullable(),
});

/** What happened in a swarm, besides what its cards hold. Each list is oldest first. */
export const HISTORY = {
  runs: z.array(run),
  batches: z.array(batch),
  usage: z.array(request).describe("One for each request to a model."),
  messages: z.array(message),
  notes: z.array(z.object({ cardId: id.nullable(), author: actorSchema, text: z.string(), at: time })),
  holdups: z.array(z.object({ subject: z.string(), cause: z.enum(HOLDUPS).nullable(), at: time })),
  events: z
    .array(eventSchema.omit({ id: true, swarmId: true }).extend({ at: time }))
    .describe("A `messageId` or `noteId` is a place in `messages` or `notes`, from 0."),
};
