import { BACKED_UP } from "../../../../lib/features/upkeep/backup-files";
import { codeList } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";

export const backupTopic = topic(
  "Backups",
  prose`
    A backup is one SQLite file that only you can read. It has the database as it stood at one moment. Its table
    \`backup_files\` has these parts of the home, compressed: ${codeList(BACKED_UP)}. Any secret that you wrote in the
    config, or that a worker printed unmasked, is in it too.

    | A backup holds | It does not hold |
    | - | - |
    | The database, with the trash and the hashes of the tokens that you made | The owner's \`token\` and \`mcp-token\`, or the keys in the environment |
    | The config | The files that its \`promptFile\` keys name |
    | Runs' briefings, transcripts, conversations and artifacts | The sessions and logins of agent programs |
    | Attachments, and the files that experiments start from | Workspaces, or your repositories, which hold the swarms' branches |

    \`muster restore\` takes a backup or a plain copy of \`muster.db\`. Restore only a backup that you trust, because it
    brings its config and its commands with it.

    Before Muster migrates a database to a newer release, it copies the database to \`backups/before-migration-NNNN.db\`
    in the home. If it cannot make that copy, it migrates nothing.`,
);
