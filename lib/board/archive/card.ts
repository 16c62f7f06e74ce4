import { z } from "zod";
import { attachmentSchema } from "../attachment";
import { BLOCKS } from "../card";
import { termsSchema } from "../card-keys";
import { actorSchema } from "../event";
import { ROLES } from "../fan-out";
import { storedFlagSchema } from "../flag";
import { BASES } from "../forecast";
import { CARD_STEPS } from "../steps";
import { CARD_STATUSES } from "../transitions";
import { VERIFICATION_KINDS, verificationSchema } from "../verification";
import { budget, commit, filePath, id, optionalText, quantity, tally, time } from "./fields";

const models = z.object({ model: optionalText.optional(), fallback: z.array(z.string()).nullish() });

const delegated = z.object({
  parentId: id,
  batchId: id,
  sequence: optionalText.describe("Children with the same one take turns."),
  inherited: z.object({ parent: models, delegation: models }).nullable(),
  role: z.enum(ROLES).nullable().default(null),
  item: z.object({ value: z.unknown() }).nullable().default(null),
});

const standing = z.object({
  detail: optionalText.describe("Why it failed, was cancelled, is blocked or was put back in the queue."),
  blockedOn: z.enum(BLOCKS).nullable(),
  surplus: z.boolean(),
  endedAt: time.nullable(),
});

const progress = standing.extend({
  step: z.enum(CARD_STEPS),
  conflict: z.enum(["sent_back", "blocked"]).nullable(),
  flags: z.array(storedFlagSchema).nullable().default(null),
  dropped: z
    .object({ with: id, was: z.object({ status: z.enum(CARD_STATUSES), ...standing.shape }) })
    .nullable()
    .default(null),
  rounds: tally,
  failures: tally,
  forgiven: tally,
  interruptions: tally,
  deferrals: tally,
  deferredSince: time.nullable(),
  notBefore: time.nullable(),
  expected: quantity,
  basis: z.enum(BASES),
});

const handoff = z.object({
  summary: z.string(),
  data: z.unknown(),
  artifacts: z.array(filePath),
  verifiedBy: z.array(z.enum(VERIFICATION_KINDS)),
});

const commits = z.object({
  base: commit,
  head: commit,
  landed: commit.nullable().default(null),
  leftOut: optionalText.default(null),
  unchecked: z.boolean().default(false),
  recipe: optionalText.default(null),
  origin: commit.nullable().default(null),
  brings: commit.nullable().default(null),
  droppedAt: time.nullable().default(null),
});

const feedback = z.object({
  author: actorSchema,
  comment: z.boolean().describe("False for an answer, steering or a request for changes."),
  text: z.string(),
  at: time,
  duringRunId: id.nullable(),
});

export const archivedCardSchema = z.object({
  id,
  key: z.string().min(1),
  title: z.string(),
  phaseId: id,
  ...termsSchema.shape,
  priority: z.int(),
  ...budget,
  byAgent: z.boolean(),
  createdAt: time,
  delegated: delegated.nullable().describe("Set on a child."),
  status: z.enum(CARD_STATUSES),
  progress,
  handoff: handoff.nullable(),
  commits: commits.nullable(),
  verifications: z.array(verificationSchema.extend({ at: time, commit: commit.nullable().default(null) })),
  feedback: z.array(feedback),
  attachments: z.array(attachmentSchema.extend({ id, path: filePath, at: time })),
});

export type ArchivedCard = z.infer<typeof archivedCardSchema>;
