import { see } from "../../../board/prose";
import type { Details } from "./shared";

export const UPKEEP: Details = {
  "muster worker": [
    "It needs `@temporalio/client`, installed in the home's `sdk` folder or beside Muster, and a token from `muster token --role worker`. Never give a machine the owner's token. Temporal's key and certificates come from the `temporal` section of this machine's own config.",
    "One worker serves one queue. A parent that waits for its children does not count towards `--workers`. The machine runs whatever the board orders, with your rights, so reach the board over TLS or a tunnel.",
    "On SIGTERM it takes no more runs, and finishes those that it has. After `--drain`, or on a second signal, it hands them back with their work. If its token is revoked, it stops its runs and exits.",
  ],
  "muster backup": [
    "It prints the backup's path. It stops no work, and fails if the database is damaged. With `MUSTER_URL`, that server makes the backup without checking the database, and it is downloaded if you name a file. Muster neither schedules nor deletes backups, so use cron and another disk.",
    "A backup does not hold workspaces or your repositories, which have the swarms' branches.",
    see("formats", "Backups"),
  ],
  "muster restore": [
    "It works on this machine's home, which may be new, and is refused while a server holds that home. Restore only a backup that you trust, because it brings its config and commands with it.",
    [
      "It unpacks the backup aside, checks the database and each file, and migrates the database. If that fails, the home is untouched.",
      "It pauses the swarms that were running, because their cards may have finished since. Resume those that should go on. Schedules and experiments carry on with the next server.",
      "It moves what it replaces to `replaced/` in the home, for you to delete. A plain copy of `muster.db` replaces only the database.",
    ],
    "A restore revives no revoked token, though a database that you copy in by hand does. The home keeps its own `token`, and the tokens that it knows stay as they are now. The backup's other tokens are revoked and named, since any of them may have been revoked after the backup. That is all of them if the home's database is missing or damaged.",
    "If you know that none was revoked, as when you move a home, pass `--keep-tokens`. It also works after a restore without it. It keeps no unopened sign-in link, and no token that this home knows to be revoked.",
  ],
  "muster shelve": [
    "The swarm or loose card must be done, failed or cancelled. It leaves the lists, `muster needs` and the server's memory. You can still read it, report on it, merge it, rerun it and export it, and any other change is refused until you bring it back.",
    "A swarm is not shelved while a loose card in use waits for one of its unfinished cards.",
  ],
  "muster unshelve": ["Bringing back a loose card also brings back the swarms that it waits for."],
  "muster prune": [
    "If you give any age, the config's `retention` is not used at all. An age needs its unit, or may be `0`. A workspace whose work is not saved is kept and named, for you to delete.",
    see("config", "Retention ages"),
  ],
};
