import { z } from "zod";
import { flag, name, text } from "../board/fields";
import { inMegabytes, SIZES } from "../board/limits";
import { type Operation, OWNERS } from "./operation";
import { swarmResultSchema } from "./views";

const key = name(SIZES.keyCharacters);

const request = z.strictObject({
  name: name(SIZES.fileNameCharacters).describe("The file's name."),
  content: z.string("must be text").describe(`The file in base64, of up to ${inMegabytes(SIZES.importBytes)}.`),
  path: text(4096).optional().describe("Where the caller has it, which tells it from others of its name. Never read."),
  format: key.optional().describe("Default: detected from the content."),
  tag: key.optional().describe("Which list of a Task Master file. Default: master."),
  title: text(SIZES.titleCharacters).optional(),
  board: key.optional(),
  profile: key.optional().describe("For cards whose assignee is not a profile. Default: the board's, or the only one."),
  cwd: text().optional().describe("The directory to work in when the board has none."),
  reopen: flag.optional().describe("Import finished tasks as still to do."),
  allowCommands: flag.optional().describe("Keep a Muster plan's `run`, `check` and `setup` commands."),
  separate: flag.optional().describe("Make a new draft, even if this file has one."),
});

const reportSchema = z.object({
  format: z.object({ name: z.string(), label: z.string() }),
  tags: z.array(z.string()).describe("The lists that the file holds, if it can hold several."),
  tag: z.string().nullable().describe("The one that was read."),
  warnings: z.array(z.string()).describe("What could not be carried over, and what was done about it."),
  updates: z
    .object({ id: z.string(), title: z.string(), changes: z.array(z.string()) })
    .nullable()
    .describe("The draft from an earlier import of this file, and what changes in it."),
});

export const importOperations = {
  previewImport: {
    description: "Convert another tool's file to a plan, and say what importing it would do. Nothing is stored.",
    method: "POST",
    path: "/api/imports/preview",
    roles: OWNERS,
    input: request,
    output: reportSchema.extend({ plan: z.record(z.string(), z.unknown()).describe("As POST /api/swarms takes it.") }),
  },
  importPlan: {
    description: "Save another tool's file as a draft swarm, or update the draft that it was saved as before.",
    method: "POST",
    path: "/api/imports",
    roles: OWNERS,
    input: request,
    output: reportSchema.extend({ swarm: swarmResultSchema }),
    creates: true,
  },
} satisfies Record<string, Operation>;
