import type { Command } from "commander";
import { commandWithExample, jsonCommand } from "../json-command";

const boards = () => import("./boards");

export function declareBoards(program: Command): void {
  const group = commandWithExample(program, "boards", "add shop --dir .").description("List, add and change boards.");
  jsonCommand(group, "list", "--json", { isDefault: true })
    .description("List the boards.")
    .action(async (options) => (await boards()).list(options));
  jsonCommand(group, "add", "shop --dir . --profile coder")
    .description("Add a board.")
    .argument("<name>", "the board's name")
    .option("--dir <path>", "the directory for plans and cards that name none")
    .option("--profile <name>", "the profile for cards that name none")
    .action(async (name, options) => (await boards()).save("createBoard", name, options));
  jsonCommand(group, "edit", "default --dir .")
    .description("Change a board's directory or usual profile. Existing swarms and cards are not affected.")
    .argument("<name>", "the board's name")
    .option("--dir <path>", 'its directory, or "" for none')
    .option("--profile <name>", 'its usual profile, or "" for none')
    .action(async (name, options) => (await boards()).save("changeBoard", name, options));
}
