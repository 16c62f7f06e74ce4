import { z } from "zod";
import { flag } from "../board/fields";
import { inMegabytes, SIZES } from "../board/limits";
import { agesSchema } from "../board/retention";
import { count, list } from "../board/words";
import { FILE, type Operation, OWNERS } from "./operation";

const backupSchema = z
  .object({
    name: z.string(),
    path: z.string().describe("On the server's machine."),
    bytes: z.int(),
    madeAt: z.number(),
  })
  .meta({ id: "Backup" });

const pruningSchema = z
  .object({
    dryRun: z.boolean(),
    shelved: z.int().describe("Swarms and loose cards."),
    logs: z.int().describe("The runs whose logs went."),
    events: z.int(),
    workspaces: z.int(),
    bytes: z.int().describe("Of the files. The database reuses its space, and does not shrink."),
    kept: z
      .array(z.object({ swarmId: z.string(), path: z.string(), reason: z.string() }))
      .describe(
        "The first hundred of the folders that were old enough, and have unsaved work or could not be deleted.",
      ),
    keptInAll: z.int(),
  })
  .meta({ id: "Pruning" });

export type Backup = z.infer<typeof backupSchema>;
export type Pruning = z.infer<typeof pruningSchema>;

export function describePruning({ dryRun, shelved, logs, events, workspaces, bytes }: Pruning): string {
  const deleted = [
    logs > 0 && `the logs of ${count(logs, "run")}`,
    events > 0 && count(events, "event"),
    workspaces > 0 && count(workspaces, "workspace"),
  ].filter((part) => part !== false);
  const freeing = bytes > 0 ? `, freeing ${inMegabytes(bytes)}` : "";
  const sentences = [
    shelved > 0 && `${dryRun ? "Would shelve" : "Shelved"} ${count(shelved, "swarm")}.`,
    deleted.length > 0 && `${dryRun ? "Would delete" : "Deleted"} ${list(deleted)}${freeing}.`,
  ];
  return sentences.filter(Boolean).join(" ") || "Nothing is due to go.";
}

export const upkeepOperations = {
  createBackup: {
    description: "Back up the database, the config and the runs' files, into the home's `backups` folder.",
    method: "POST",
    path: "/api/backups",
    roles: OWNERS,
    input: z.strictObject({}),
    output: backupSchema,
    creates: true,
  },
  listBackups: {
    description: "List the backups in the home, newest first.",
    method: "GET",
    path: "/api/backups",
    roles: OWNERS,
    input: z.strictObject({}),
    output: z.object({ backups: z.array(backupSchema) }),
  },
  downloadBackup: {
    description: `Download a backup of up to ${inMegabytes(SIZES.backupDownloadBytes)}.`,
    method: "GET",
    path: "/api/backups/:name",
    roles: OWNERS,
    input: z.strictObject({ name: z.string() }),
    output: FILE,
  },
  deleteBackup: {
    description: "Delete a backup from the home.",
    method: "POST",
    path: "/api/backups/:name/delete",
    roles: OWNERS,
    input: z.strictObject({ name: z.string() }),
    output: z.object({}),
  },
  prune: {
    description: "Apply the config's `retention` now. If any age is given, only those that are given apply.",
    method: "POST",
    path: "/api/prune",
    roles: OWNERS,
    input: agesSchema.extend({ dryRun: flag.optional().describe("Say what would go, and change nothing.") }),
    output: pruningSchema,
  },
} satisfies Record<string, Operation>;
