import { type Command, InvalidArgumentError } from "commander";
import { type ColumnRole, ROLE_NAMES } from "../../board/table-columns";
import { jsonCommand } from "../json-command";
import { collect, parseLine } from "../options";

export function declareImport(program: Command): void {
  const command = jsonCommand(program, "import", [
    "specs/001-search/tasks.md --profile coder",
    "github:olivia/shop --label ready",
    ".claude/agents",
    "release.json --allow-commands",
  ])
    .description("Import another tool's tasks or profiles, GitHub issues, or an archive. Nothing starts.")
    .argument(
      "<files...>",
      "a file, github:OWNER/REPO, or - for standard input; profiles and Backlog.md may be several files or folders",
    )
    .option("--print", "store nothing, and print the plan, the change to the config, or what the archive holds")
    .option("--allow-commands", "keep the commands that the file defines")
    .option(
      "--encoding <name>",
      "the file's encoding, such as shift_jis (default: UTF-8, UTF-16, or else Windows-1252)",
    )
    .optionsGroup("For tasks and archives:")
    .option("--board <name>", "the board to put it on")
    .optionsGroup("For archives:")
    .option("--copy", "import a copy of each swarm that this home already has")
    .optionsGroup("For tasks:")
    .option(
      "--profile <name>",
      "the profile for tasks whose assignee is not one (default: the board's, or the only one)",
    )
    .option("--title <text>", "the draft's title (default: the title in the file, or the file's name)")
    .option("--tag <name>", "the list to read from a Task Master file (default: master)")
    .option(
      "--format <name>",
      "spec-kit, markdown, beads, backlog, task-master, csv, github, hermes or plan (default: detected)",
    )
    .option(
      "--column <name=role>",
      `say what a table's column holds; name the column or give its number, and one of: ${ROLE_NAMES.join(", ")}`,
      addColumn,
    )
    .option("--header-line <n>", "the line of a table's header, or 0 if it has none (default: detected)", parseLine)
    .option("--reopen", "import finished tasks as still to do")
    .option("--separate", "make a new draft instead of updating the one from this file")
    .optionsGroup("For github:OWNER/REPO:")
    .option("--label <name>", "take only issues with this label; repeat it to require several", collect)
    .option("--milestone <title>", "take only issues of the milestone with this title or number")
    .optionsGroup("For profiles:");
  withProfileOptions(command).action(async (files, options) => (await import("./import")).importFiles(files, options));
}

export function declareProfiles(program: Command): void {
  const profiles = program.command("profiles").description("Bring profiles from Claude Code or Hermes.");
  const command = jsonCommand(profiles, "import", ".claude/agents ~/.hermes/config.yaml")
    .description("Add Claude Code subagents or a Hermes config to the config, after showing the change.")
    .argument("<files...>", "files, folders of subagents, or - for standard input")
    .option("--print", "show the change, and write nothing")
    .option("--allow-commands", "copy the files' commands and MCP servers too");
  withProfileOptions(command).action(async (files, options) =>
    (await import("./import")).importFiles(files, options, "profiles"),
  );
}

function withProfileOptions(command: Command): Command {
  return command
    .option("--yes", "write without asking")
    .option("--replace", "replace the profiles and settings that the config already has")
    .option("--model <endpoint/model>", "run subagents as the built-in agent, on this model");
}

/** It is as natural to write title=Resumen as Resumen=title. */
function addColumn(pair: string, earlier: Record<string, ColumnRole> = {}): Record<string, ColumnRole> {
  const [, left = "", right = ""] = /^(.+)=(.+)$/s.exec(pair) ?? [];
  const [onLeft, onRight] = [left, right].map((word) => ROLE_NAMES.find((role) => role === word.trim().toLowerCase()));
  // In title=Status, the word in capitals is the column.
  if (onLeft && (!onRight || (onLeft === left && onRight !== right))) return { ...earlier, [right]: onLeft };
  if (onRight) return { ...earlier, [left]: onRight };
  throw new InvalidArgumentError(
    `Write it as COLUMN=ROLE, such as Resumen=title or 3=title. The roles are: ${ROLE_NAMES.join(", ")}.`,
  );
}
