import type { Command } from "commander";
import { jsonCommand, SUBJECT } from "../json-command";
import { parseAge } from "../options";

export function declareUpkeep(program: Command): void {
  jsonCommand(program, "backup", "/mnt/backups")
    .description("Back up the database, the config and the runs' files, whether or not a server is running.")
    .argument("[file]", "a new file, or a folder to put one in; by default, the home's backups folder")
    .action(async (file, options) => (await import("./backup")).backup(file, options));

  jsonCommand(program, "restore", "/mnt/backups/monday.db")
    .description("Put a backup in place of what the home holds, which is kept. Stop the server first.")
    .argument("<file>", "a backup, or a copy of muster.db")
    .option(
      "--keep-tokens",
      "trust the backup's tokens that this home knows nothing of, though any may have been revoked",
    )
    .action(async (file, options) => (await import("./restore")).restoreBackup(file, options));

  jsonCommand(program, "shelve", "k7mw")
    .alias("archive")
    .description("Take a swarm that is over out of the lists. It can still be read.")
    .argument("<id>", SUBJECT)
    .action(async (id, options) => (await import("./retention")).shelve(id, options));

  jsonCommand(program, "unshelve", "k7mw")
    .alias("unarchive")
    .description("Bring a shelved swarm back.")
    .argument("<id>", "its id, or the start of it; `muster list --shelved` shows them")
    .action(async (id, options) => (await import("./retention")).shelve(id, options, true));

  jsonCommand(program, "prune", "--shelve 30d --logs 90d --dry-run")
    .description("Apply the config's retention now, or else the ages that are given here.")
    .option("--dry-run", "say what would go, and change nothing")
    .option("--shelve <age>", "shelve the swarms that have been over for this long", parseAge)
    .option("--logs <age>", "delete their runs' transcripts and briefings", parseAge)
    .option("--events <age>", "delete the events about their cards", parseAge)
    .option("--workspaces <age>", "delete those of their workspaces whose work is saved", parseAge)
    .action(async (options) => (await import("./retention")).prune(options));
}
