import type { Command } from "commander";
import { jsonCommand, SUBJECT } from "../json-command";
import { parseAge } from "../options";

export function declareUpkeep(program: Command): void {
  jsonCommand(program, "backup", "/mnt/backups")
    .description("Back up the database, the config and the runs' files, whether or not a server is running.")
    .argument("[file]", "a new file, or a folder to put one in (default: the home's backups folder)")
    .action(async (file, options) => (await import("./backup")).backup(file, options));

  jsonCommand(program, "restore", "/mnt/backups/monday.db")
    .description("Restore a backup into the home, and set the current data aside. Stop the server first.")
    .argument("<file>", "a backup, or a copy of muster.db")
    .option(
      "--keep-tokens",
      "keep the backup's tokens valid even if this home cannot tell whether they were revoked since",
    )
    .action(async (file, options) => (await import("./restore")).restoreBackup(file, options));

  jsonCommand(program, "shelve", "k7mw")
    .alias("archive")
    .description("Hide a finished swarm from the lists. You can still read it.")
    .argument("<id>", SUBJECT)
    .action(async (id, options) => (await import("./retention")).shelve(id, options));

  jsonCommand(program, "unshelve", "k7mw")
    .alias("unarchive")
    .description("Bring a shelved swarm back.")
    .argument("<id>", "an id from `muster list --shelved`")
    .action(async (id, options) => (await import("./retention")).shelve(id, options, true));

  jsonCommand(program, "prune", "--shelve 30d --logs 90d --dry-run")
    .description("Shelve old swarms and delete their files, by the config's retention or by the ages that you give.")
    .option("--dry-run", "say what would be shelved or deleted, and change nothing")
    .option("--shelve <age>", "shelve swarms that ended this long ago, such as 30d", parseAge)
    .option("--logs <age>", "delete the transcripts and briefings of swarms that ended this long ago", parseAge)
    .option("--events <age>", "delete the card events of swarms that ended this long ago", parseAge)
    .option(
      "--workspaces <age>",
      "delete the workspaces of swarms that ended this long ago, if their work is saved",
      parseAge,
    )
    .action(async (options) => (await import("./retention")).prune(options));
}
