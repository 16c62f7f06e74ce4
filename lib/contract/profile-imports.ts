import { z } from "zod";
import { IMPORT_SIZES, importChoicesSchema, importedFileSchema, importFindingsSchema } from "../board/profile-import";
import { type Operation, OWNERS } from "./operation";

const FILES_ERROR = `must be a list of 1 to ${IMPORT_SIZES.files} files`;

const inputSchema = importChoicesSchema.extend({
  files: z.array(importedFileSchema, FILES_ERROR).min(1, FILES_ERROR).max(IMPORT_SIZES.files, FILES_ERROR),
});

const importSchema = importFindingsSchema
  .extend({
    path: z.string(),
    version: z.string().describe("That of the config which the diff starts from."),
    diff: z.string().describe("Empty when nothing changes."),
    written: z.boolean(),
  })
  .meta({ id: "ProfileImport" });

export type ProfileImportView = z.infer<typeof importSchema>;

export const profileImportOperations = {
  previewProfileImport: {
    description: "Show what Claude Code subagent files or a Hermes config would change in the config.",
    method: "POST",
    path: "/api/config/import/preview",
    roles: OWNERS,
    input: inputSchema,
    output: importSchema,
  },
  importProfiles: {
    description: "Write a previewed import of profiles to the config.",
    method: "POST",
    path: "/api/config/import",
    roles: OWNERS,
    input: inputSchema.extend({ version: z.string("must be the version that came with the preview") }),
    output: importSchema,
  },
} satisfies Record<string, Operation>;
