import { z } from "zod";
import { termsSchema } from "../card-keys";
import { actorSchema } from "../event";
import { name } from "../fields";
import { SIZES } from "../limits";
import { lineageSchema } from "../lineage";
import { FAILURE_RULES, PHASE_MODES } from "../phase";
import { profileSchema } from "../profile";
import { rehearsalSchema } from "../rehearsal";
import { prunedSchema } from "../retention";
import { sandboxSchema } from "../sandbox";
import { SWARM_STATUSES, TOPOLOGIES, WORKSPACES } from "../swarm";
import { archivedCardSchema } from "./card";
import { budget, commit, filePath, id, limit, optionalText, policyNumber, tally, time } from "./fields";
import { HISTORY } from "./history";

export const ARCHIVE_FORMAT = "muster-archive";
export const ARCHIVE_VERSION = 1;

const policy = z.object({
  profiles: z.array(profileSchema),
  checks: z.record(z.string(), z.string()),
  delegation: z.object({
    sequential: z.boolean(),
    model: optionalText,
    fallback: z.array(z.string()).nullable(),
    maxDepth: tally,
    maxBatch: tally,
    maxCards: tally,
  }),
});

const phase = z.object({
  id,
  name: z.string(),
  mode: z.enum(PHASE_MODES),
  workers: limit,
  need: limit,
  barrier: z.boolean(),
  approve: z.boolean(),
  onFailure: z.enum(FAILURE_RULES),
  approvedAt: time.nullable(),
  openedAt: time.nullable(),
  satisfiedAt: time.nullable(),
});

const file = z.object({ path: filePath, encoding: z.enum(["utf8", "base64"]), content: z.string() });

const swarm = z.object({
  id,
  title: z.string(),
  goal: optionalText,
  status: z.enum(SWARM_STATUSES),
  loose: z.boolean().describe("It stands for one loose card."),
  dir: optionalText,
  workspace: z.enum(WORKSPACES).nullable(),
  base: optionalText,
  setup: optionalText,
  copy: z.array(z.string()),
  check: optionalText.default(null),
  protect: z.array(z.string()).default([]),
  holdout: z.array(z.string()).default([]),
  rehearse: z.boolean().nullable().default(null),
  review: termsSchema.shape.review,
  rehearsal: rehearsalSchema.nullable().default(null),
  rebuilding: z.boolean().default(false),
  finalCheck: z.enum(["due", "running"]).nullable().default(null),
  sandbox: sandboxSchema.nullable().default(null),
  repository: z
    .object({
      root: z.string(),
      prefix: z.string(),
      commit,
      branch: optionalText,
      anonymous: z.boolean(),
      updatedTo: commit.optional(),
      builtOn: z.array(z.object({ cardId: id, commit })).optional(),
      checkoutBytes: z.number().min(0).optional(),
    })
    .nullable(),
  lineage: lineageSchema.nullable().default(null),
  topology: z.enum(TOPOLOGIES),
  profile: optionalText,
  workers: limit,
  sequential: z.boolean().nullable(),
  ...budget,
  policy: policyNumber.nullable(),
  inputs: z.record(z.string(), z.string()),
  warnings: z.array(z.string()),
  createdBy: actorSchema,
  createdAt: time,
  startedAt: time.nullable(),
  settledAt: time.nullable(),
  shelvedAt: time.nullable().default(null),
  pruned: prunedSchema.nullable().default(null),
  phases: z.array(phase).min(1).max(SIZES.phasesPerSwarm),
  cards: z.array(archivedCardSchema).describe("In plan order, then in order of creation."),
  dependencies: z.array(z.object({ cardId: id, afterId: id })),
  ...HISTORY,
  files: z.array(file).describe("Briefings, transcripts, artifacts and attachments."),
});

/** Swarms with their history. It lists all that may leave a home: a field that is not named here is not exported. */
export const archiveSchema = z
  .object({
    format: z.literal(ARCHIVE_FORMAT),
    version: z.literal(ARCHIVE_VERSION),
    board: name(SIZES.keyCharacters),
    defaults: z.object({ dir: optionalText, profile: optionalText }).nullable().describe("Set for a whole board."),
    leftOut: z.array(z.object({ path: filePath, reason: z.enum(["too_large", "missing"]) })),
    policies: z.array(policy),
    swarms: z.array(swarm),
  })
  .meta({ id: "Archive" });

export type Archive = z.infer<typeof archiveSchema>;
export type ArchivedSwarm = z.infer<typeof swarm>;
export type ArchivedFile = z.infer<typeof file>;
