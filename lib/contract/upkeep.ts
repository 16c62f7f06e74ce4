import { z } from "zod";
import { FILE, type Operation, OWNERS } from "./operation";

const backupSchema = z
  .object({
    name: z.string(),
    path: z.string().describe("On the server's machine."),
    bytes: z.int(),
    madeAt: z.number(),
  })
  .meta({ id: "Backup" });

export type Backup = z.infer<typeof backupSchema>;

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
    description: "Download a backup of up to 2 GB.",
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
} satisfies Record<string, Operation>;
