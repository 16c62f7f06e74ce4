import { z } from "zod";
import { flag, text } from "../board/fields";
import { id } from "./inputs";
import { needSchema } from "./need";
import { type Operation, READERS } from "./operation";
import { cardViewSchema } from "./views";

export const CONCERNS = ["looping", "silent", "costly"] as const;
export const FILES_LISTED = 20;

const liveRunSchema = z
  .object({
    id: z.string(),
    swarm: needSchema.shape.swarm,
    card: cardViewSchema.describe("In brief. It has the latest action, the model and the usage."),
    profile: z.string().nullable().describe("Of this run, which may be a reviewer's."),
    secondsSinceProgress: z
      .number()
      .nullable()
      .describe("Since it last said or did something new. Null while it waits for children, a limit or a person."),
    files: z
      .object({ count: z.number(), paths: z.array(z.string()).describe(`The first ${FILES_LISTED}.`) })
      .nullable()
      .describe("Those that it has changed. Null where Muster cannot tell, as for a command outside a worktree."),
    concerns: z.array(z.object({ kind: z.enum(CONCERNS), text: z.string() })),
  })
  .meta({ id: "LiveRun" });

export const liveOperations = {
  listLiveRuns: {
    description: "List what every worker is doing now. Runs that are looping, silent or costly come first.",
    method: "GET",
    path: "/api/live",
    roles: READERS,
    input: z.strictObject({
      swarm: id.optional(),
      board: text().optional(),
      git: flag.optional().describe("Ask git which files have changed. Without it, a shell's changes may be missing."),
    }),
    output: z.object({ runs: z.array(liveRunSchema) }),
  },
} satisfies Record<string, Operation>;

export type LiveRunView = z.infer<typeof liveRunSchema>;
export type Concern = LiveRunView["concerns"][number];
