import type { Command } from "commander";
import { commandWithExample } from "../json-command";
import { overviewOf } from "./overview";

/** Call it last: a command that is declared later would inherit the overview as its own help. */
export function declareHelp(program: Command, groups: string[]): void {
  commandWithExample(program.commandsGroup(groups[0] ?? ""), "help", ["merge", "schedules save"])
    .description("Explain a command in full. Its `--help` is the short version.")
    .argument("[command...]", "the command's name")
    .action(async (names: string[]) =>
      names.length === 0 ? program.outputHelp() : (await import("./long-help")).printLongHelp(program, names),
    );

  program.configureHelp({ formatHelp: (_, help) => overviewOf(program, groups, help) });
}
