import { z } from "zod";
import { flag, oneOf, text } from "./fields";
import type { Plan } from "./plan";
import { Refusal } from "./refusal";
import { WORKSPACES } from "./swarm";

/** What a request may say of where its cards work. It outranks the plan and the board. */
export const placeChoiceSchema = z.strictObject({
  dir: text().optional().describe("An absolute path, in place of the plan's `dir` or the board's. Only for the owner."),
  workspace: oneOf(...WORKSPACES)
    .optional()
    .describe("Replaces the plan's `workspace`. Only for the owner."),
  requirePlace: flag.optional().describe("Refuse it if its cards would get empty directories that nobody asked for."),
});

export const placeSchema = z
  .object({
    dir: z.string().nullable().describe("Null for scratch directories."),
    workspace: z.enum(WORKSPACES),
    git: z
      .enum(["none", "unready", "ready"])
      .describe("Whether the directory is in a repository, and if so whether worktrees can be cut from it."),
    branch: z.string().nullable().describe("The one that worktrees would be cut from."),
    namedBy: z
      .enum(["plan", "board"])
      .nullable()
      .describe("What says where the cards work, unless the request does. Null if nothing does."),
  })
  .meta({ id: "Place" });

export const knownDirectorySchema = z.object({
  dir: z.string(),
  from: z.enum(["swarm", "server", "board"]).describe("A recent swarm works there, the server does, or a board."),
  isRepository: z.boolean(),
});

export type PlaceChoice = z.output<typeof placeChoiceSchema>;
export type Place = z.infer<typeof placeSchema>;
export type KnownDirectory = z.infer<typeof knownDirectorySchema>;

export class NoPlace extends Refusal {
  constructor() {
    super("bad_input", "Nothing says where the cards work. Choose a directory, or an empty scratch directory.");
  }
}

/** If a plan asks for scratch directories, choosing only a directory does not make it work on real files. */
export function withChoice(plan: Plan, { dir, workspace }: PlaceChoice = {}): Plan {
  if (workspace === "scratch") {
    const { dir: _, ...rest } = plan;
    return { ...rest, workspace };
  }
  if (plan.workspace === "scratch" && !workspace) return plan;
  return { ...plan, ...(dir && { dir }), ...(workspace && { workspace }) };
}
