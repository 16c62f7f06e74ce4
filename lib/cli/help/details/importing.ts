import { SIZES } from "../../../board/limits";
import { bytes, figure, see, terms } from "../../../board/prose";
import { MOST_ISSUES } from "../../../features/github/issues/list";
import type { Details } from "./shared";

export const IMPORTING: Details = {
  "muster import": [
    `Muster tells the kind of a file from its content, and refuses options that belong to another kind. A file may have ${bytes(SIZES.importBytes)}. Only the owner may import.`,
    terms("Given", "It", {
      "Tasks from spec-kit, a Markdown checklist, Beads, Backlog.md, Task Master, CSV, a Hermes `kanban.db` or a plan":
        "Saves a draft swarm. With no profile, the draft cannot start until you give it one. `--print` needs no server.",
      "`github:OWNER/REPO`, or a repository's address": `Saves the open issues as a draft swarm, if at most ${figure(MOST_ISSUES)} match. It takes anyone's issues, so read the draft before you start it.`,
      "Claude Code subagents, or a Hermes `config.yaml`":
        "Adds profiles to the config, as `muster profiles import` does.",
      "An archive from `muster export`": "Restores the swarms with their history, all of them or none.",
    }),
    "Importing a file of tasks again updates the same draft, unless that has been started. An archive that has commands is refused without `--allow-commands`, and a swarm that was running comes in paused.",
    `${see("formats", "Task lists")} ${see("formats", "Importing an archive")}`,
  ],
  "muster profiles import": [
    "It shows a diff of your config and a list of what does not carry over, and then asks. With no terminal, it needs `--yes`. Your comments stay in the config.",
    see("formats", "Profile imports"),
  ],
  "muster export": [
    "`json` writes an archive that `muster import` reads, and `plan` writes a plan to run again. A board exports only as `json` or `csv`.",
    "`--format plan --json` prints the plan as JSON. With `-o`, `--json` prints `{file, format, bytes, warnings}`.",
    see("formats", "Exports"),
  ],
};
