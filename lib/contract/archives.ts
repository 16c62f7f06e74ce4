import { z } from "zod";
import { archiveSchema } from "../board/archive";
import { flag, name, oneOf } from "../board/fields";
import { SIZES } from "../board/limits";
import { SWARM_STATUSES } from "../board/swarm";
import { id } from "./inputs";
import { APPROVERS, FILE, type Operation, OWNERS } from "./operation";

export const EXPORT_FORMATS = ["json", "plan", "csv", "mermaid"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXTENSIONS: Record<ExportFormat, string> = { json: "json", plan: "yaml", csv: "csv", mermaid: "mmd" };

const importedSchema = z
  .object({
    board: z.string(),
    swarms: z.array(
      z.object({
        id: z.string(),
        title: z.string(),
        status: z.enum(SWARM_STATUSES).describe("As it is here."),
        board: z.string().describe("The one that has it here."),
        cards: z.int(),
        skipped: z.boolean().describe("This home already had it, and keeps its own."),
      }),
    ),
    commands: z
      .array(z.object({ command: z.string(), where: z.string().describe("The first place that has it.") }))
      .describe("What the swarms can run, once they are resumed or retried."),
    warnings: z.array(z.string()),
  })
  .meta({ id: "ImportedArchive" });

export type ImportedArchive = z.infer<typeof importedSchema>;

export const archiveOperations = {
  exportSwarm: {
    description: "Download a swarm as an archive with its history, a plan, a table of cards or a graph.",
    method: "GET",
    path: "/api/swarms/:id/export",
    roles: APPROVERS,
    input: z.strictObject({
      id,
      format: oneOf(...EXPORT_FORMATS)
        .optional()
        .describe("Default: json, the archive."),
    }),
    output: FILE,
  },
  exportBoard: {
    description: "Download a board's swarms and loose cards as an archive with their history, or a table of cards.",
    method: "GET",
    path: "/api/boards/:name/export",
    roles: APPROVERS,
    input: z.strictObject({
      name: z.string(),
      format: oneOf("json", "csv").optional().describe("Default: json, the archive."),
    }),
    output: FILE,
  },
  importArchive: {
    description:
      "Import an archive, whole or not at all. Nothing starts, and a swarm that is here already is skipped or copied.",
    method: "POST",
    path: "/api/archives",
    roles: OWNERS,
    input: z.strictObject({
      archive: z.unknown(),
      board: name(SIZES.keyCharacters).optional().describe("In place of the archive's. It is created if need be."),
      allowCommands: flag.optional().describe("Without it, an archive that has commands is refused."),
      copy: flag.optional().describe("Import a swarm that is here already as a copy, with new ids."),
      preview: flag.optional().describe("Say what would come of it, and store nothing."),
    }),
    document: { field: "archive", schema: archiveSchema, exact: true },
    output: importedSchema,
  },
} satisfies Record<string, Operation>;
