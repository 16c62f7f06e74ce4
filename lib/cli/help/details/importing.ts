import { inMegabytes, SIZES } from "../../../board/limits";
import { IMPORT_SIZES } from "../../../board/profile-import";
import { figure, names, terms } from "../../../board/prose";
import { MOST_ISSUES } from "../../../features/github/issues/list";
import type { Details } from "./shared";

export const IMPORTING: Details = {
  "muster import": [
    `Muster tells the kind of a file from its content, and refuses options that belong to another kind. A file may have ${inMegabytes(SIZES.importBytes)}. Only the owner may import.`,
    terms("Given", "It", {
      "Tasks from spec-kit, a Markdown checklist, Beads, Backlog.md, Task Master, CSV, a Hermes `kanban.db` or a plan":
        "Saves a draft swarm. With no profile, the draft cannot start until you give it one. `--print` needs no server.",
      "`github:OWNER/REPO`, or a repository's address": `Saves the open issues as a draft swarm, if at most ${figure(MOST_ISSUES)} match. It takes anyone's issues, so read the draft before you start it.`,
      "Claude Code subagents, or a Hermes `config.yaml`":
        "Adds profiles to the config, as `muster profiles import` does.",
      "An archive from `muster export`": "Restores the swarms with their history, all of them or none.",
    }),
    "Importing the same file, tag and board again updates the same draft, and lists the cards that were added, changed and removed. Removed cards go to the trash. What changed in the file wins, and your other edits of the draft stay. If the swarm has been started or cancelled, it is left alone and a new draft is made.",
    "An archive that has commands is refused without `--allow-commands`, and its commands are listed. That holds for a finished swarm too, because it can be retried. The archive goes on its own board or on `--board`, which is created if it does not exist.",
    terms("If an archived swarm", "Then", {
      "Is in this home already": "It is skipped, even if the two differ. `--copy` imports a copy.",
      "Was running, was paused or needed you":
        "It is paused until `muster resume`, and then goes on with the profiles that it started with.",
      "Had a live run": "The run counts as interrupted, and uses no attempt.",
      "Worked in a directory that is not here": "You get a warning. Restore the path before any card runs again.",
      "Has a branch that is not in the repository":
        "You get a warning. Fetch `muster/ID` to see diffs, merge or go on.",
      "Is a loose card that came after a card which is not here": "That dependency is dropped, with a warning.",
    }),
    "A copy has new ids and the same history, so its spending is counted again. It has no branch until you run the `git branch` command that the import prints. Imported history fires no webhook, counts against no daily budget and does not feed forecasts. A swarm still belongs to its creator by name, so an agent's token of that name controls it.",
  ],
  "muster profiles import": [
    "It shows a diff of your config and a list of what does not carry over, and then asks. With no terminal, it needs `--yes`. Your comments stay in the config.",
    `A folder stands for its \`config.yaml\` if it has one, and otherwise for the \`.md\` files under it. One import takes up to ${IMPORT_SIZES.files} files, of ${inMegabytes(IMPORT_SIZES.fileCharacters)} each and ${inMegabytes(IMPORT_SIZES.totalCharacters)} in all.`,
    "An endpoint or an MCP server is never replaced. An equal one is reused, and a different one of the same name becomes `NAME-2`. Hooks, MCP servers and `acp_command` run with your rights, so they are left out without `--allow-commands`. Keys are never copied or shown: the preview names the variable to set.",
  ],
  "muster export": [
    names("Format", "What it writes", {
      json: "An archive of a swarm or a board with its history, which `muster import` reads. Its extension is `.json`.",
      plan: "A swarm's plan, with later edits and added cards, and without children, items or candidates. Its extension is `.yaml`.",
      csv: "A table of the cards of a swarm or a board. Its extension is `.csv`.",
      mermaid: "A graph of a swarm. Its extension is `.mmd`.",
    }),
    "`--format plan --json` prints the plan as JSON. With `-o`, `--json` prints `{file, format, bytes, warnings}`.",
    "An archive is never larger than an import may be. Files go in smallest first, and a warning names those that did not fit. If a board's records alone are too large, export its swarms one at a time.",
  ],
};
