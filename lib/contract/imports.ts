import { z } from "zod";
import { flag, name, oneOf, text, wholeNumber } from "../board/fields";
import { inMegabytes, SIZES } from "../board/limits";
import { placeChoiceSchema } from "../board/place";
import { ROLE_NAMES } from "../board/table-columns";
import { type Operation, OWNERS } from "./operation";
import { swarmResultSchema } from "./views";

const key = name(SIZES.keyCharacters);

const file = z.strictObject({
  name: name(SIZES.fileNameCharacters).describe("The file's name."),
  content: z.string("must be text").describe(`The file in base64, of up to ${inMegabytes(SIZES.importBytes)}.`),
  format: key.optional().describe("Default: detected from the content."),
  encoding: key.optional().describe("Such as shift_jis. Default: UTF-8, UTF-16 with its mark, or else Windows-1252."),
  headerLine: wholeNumber(0).optional().describe("The line of a table's header, or 0 for none. Default: detected."),
  columns: z
    .record(z.string(), oneOf(...ROLE_NAMES))
    .optional()
    .describe("What a table's columns hold, by their names or their numbers from 1. Default: told from their names."),
});

const request = file.extend({
  path: text(4096).optional().describe("Where the caller has it, which tells it from others of its name. Never read."),
  tag: key.optional().describe("Which list of a Task Master file. Default: master."),
  title: text(SIZES.titleCharacters).optional(),
  board: key.optional(),
  profile: key.optional().describe("For cards whose assignee is not a profile. Default: the board's, or the only one."),
  cwd: text().optional().describe("The directory to work in when the board has none."),
  ...placeChoiceSchema.shape,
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

const tableSchema = z.object({
  headerLine: z.number().describe("0 if it has no header."),
  hasTitles: z.boolean().describe("If not, it cannot be imported until a column is chosen for them."),
  columns: z.array(z.object({ name: z.string(), sample: z.string(), role: z.enum(ROLE_NAMES) })),
});

export const importOperations = {
  previewColumns: {
    description: "Say which column of a table would be read as what. Nothing is stored.",
    method: "POST",
    path: "/api/imports/columns",
    roles: OWNERS,
    input: file,
    output: z.object({ table: tableSchema.nullable().describe("Null for a file of another format.") }),
  },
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
    output: reportSchema.extend({
      swarm: swarmResultSchema,
      trashed: z
        .array(z.string())
        .describe(
          "The phases and cards that it removed from the draft, in an order in which they can be brought back.",
        ),
    }),
    creates: true,
  },
} satisfies Record<string, Operation>;
