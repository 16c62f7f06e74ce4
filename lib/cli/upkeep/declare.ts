import type { Command } from "commander";
import { jsonCommand } from "../json-command";

export function declareUpkeep(program: Command): void {
  jsonCommand(program, "backup", "/mnt/backups")
    .description("Back up the database, the config and the runs' files, whether or not a server is running.")
    .argument("[file]", "a new file, or a folder to put one in; by default, the home's backups folder")
    .action(async (file, options) => (await import("./backup")).backup(file, options));

  jsonCommand(program, "restore", "/mnt/backups/monday.db")
    .description("Put a backup in place of what the home holds, which is kept. Stop the server first.")
    .argument("<file>", "a backup, or a copy of muster.db")
    .action(async (file, options) => (await import("./restore")).restoreBackup(file, options));
}
