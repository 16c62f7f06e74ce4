import type { Command } from "commander";
import { jsonCommand } from "../json-command";

export function declareImport(program: Command): void {
  jsonCommand(program, "import", "specs/001-search/tasks.md --profile coder")
    .description("Make a draft swarm of another tool's tasks, or update the one that the file made before.")
    .argument(
      "<file>",
      "spec-kit, Markdown, Beads, Task Master, CSV, a Hermes kanban.db or a plan; - for standard input",
    )
    .option("--print", "print the plan, and store nothing")
    .option("--profile <name>", "who does the cards whose assignee is not a profile")
    .option("--board <name>", "the board to put it on")
    .option("--title <text>", "default: the file's own, or its name")
    .option("--tag <name>", "which list of a Task Master file (default: master)")
    .option("--format <name>", "spec-kit, markdown, beads, task-master, csv, hermes or plan (default: detected)")
    .option("--reopen", "import finished tasks as still to do")
    .option("--separate", "make a new draft, even if this file has one")
    .option("--allow-commands", "keep the commands that the file defines")
    .action(async (file, options) => (await import("./import")).importFile(file, options));
}
