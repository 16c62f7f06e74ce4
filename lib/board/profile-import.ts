import { z } from "zod";
import { flag, name } from "./fields";
import { SIZES } from "./limits";

export const IMPORT_SIZES = { files: 500, fileCharacters: 1024 * 1024, totalCharacters: 4 * 1024 * 1024 } as const;

export const importedFileSchema = z.strictObject({
  name: z.string("must be text").max(4096, "must be a file's name").describe("What notes call it."),
  text: z.string("must be text").refine((text) => text.length <= IMPORT_SIZES.fileCharacters, "must be at most 1 MB"),
  dir: z.string("must be text").optional().describe("Where its relative paths start, on the server's machine."),
});

export const importChoicesSchema = z.strictObject({
  allowCommands: flag.optional().describe("Copy the files' commands and MCP servers too."),
  replace: flag.optional().describe("Replace the profiles and settings that the config already has."),
  model: name(SIZES.keyCharacters)
    .optional()
    .describe("An endpoint/model of the config, for subagents and for profiles whose own cannot be reached."),
});

const place = { file: z.string(), about: z.string().describe("The key or the name, if it is not the whole file.") };

export const importFindingsSchema = z.object({
  profiles: z.array(z.object({ name: z.string(), outcome: z.enum(["added", "replaced", "unchanged", "kept"]) })),
  clashes: z.array(z.string()).describe("What the config has otherwise, and keeps unless `replace` is set."),
  notes: z.array(z.object({ ...place, text: z.string() })).describe("What did not carry over as it was, and why."),
  commands: z.array(z.object({ ...place, command: z.string() })).describe("Copied only with `allowCommands`."),
  variables: z.array(z.object({ name: z.string(), reason: z.string() })).describe("To set where Muster starts."),
});

export type ImportedFile = z.output<typeof importedFileSchema>;
export type ImportChoices = z.output<typeof importChoicesSchema>;
export type ImportFindings = z.output<typeof importFindingsSchema>;

const OUTCOMES = { added: "New", replaced: "Replaced", unchanged: "Already there", kept: "Kept as you have it" };

/** Such as ["New", "writer, tester"]. */
export function byOutcome(profiles: ImportFindings["profiles"]): [string, string][] {
  return Object.entries(OUTCOMES).flatMap(([outcome, label]): [string, string][] => {
    const names = profiles.filter((each) => each.outcome === outcome).map((each) => each.name);
    return names.length > 0 ? [[label, names.join(", ")]] : [];
  });
}
