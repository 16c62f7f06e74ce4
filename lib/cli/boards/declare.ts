import type { Command } from "commander";
import { commandWithExample, jsonCommand } from "../json-command";

const boards = () => import("./boards");

export function declareBoards(program: Command): void {
  const group = commandWithExample(program, "boards", "add shop --dir .").description(
    "List the boards, add one, or give one a directory.",
  );
  jsonCommand(group, "list", "--json", { isDefault: true })
    .description("List the boards.")
    .action(async (options) => (await boards()).list(options));
  jsonCommand(group, "add", "shop --dir . --profile coder")
    .description("Add a board.")
    .argument("<name>", "its name")
    .option("--dir <path>", "where its cards work, unless their plan says")
    .option("--profile <name>", "who does the cards that name nobody")
    .action(async (name, options) => (await boards()).save("createBoard", name, options));
  jsonCommand(group, "edit", "default --dir .")
    .description("Change a board. The swarms and cards that it has keep their settings.")
    .argument("<name>", "its name")
    .option("--dir <path>", 'its directory, or "" for none')
    .option("--profile <name>", 'its usual profile, or "" for none')
    .action(async (name, options) => (await boards()).save("changeBoard", name, options));
}
