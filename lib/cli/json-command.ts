import type { Command, CommandOptions } from "commander";

/** How arguments are described in help. */
export const CARD = "the card's key or id";
export const SWARM = "the swarm's id";
export const OR_EXPERIMENT = "; or an experiment's id";
export const SUBJECT = "the id of a swarm or a card, or a card's key";

export const COMMIT = [
  "--commit <commit>",
  "refuse if the work has changed since `muster diff` printed this commit",
] as const;

const examples = new WeakMap<Command, string[]>();

/** A command that has examples in its help. Each is what follows the command's name. */
export function commandWithExample(
  parent: Command,
  name: string,
  example: string | string[],
  options: CommandOptions = {},
): Command {
  const command = parent.command(name, options);
  const lines = [example].flat().map((rest) => `${pathOf(command)} ${rest}`);
  examples.set(command, lines);
  return command.addHelpText("after", [lines.length > 1 ? "\nExamples:" : "\nExample:", ...lines].join("\n  "));
}

/** One that takes --json too. */
export function jsonCommand(
  parent: Command,
  name: string,
  example: string | string[],
  options?: CommandOptions,
): Command {
  return commandWithExample(parent, name, example, options).option("--json", "print the result as JSON");
}

export function examplesOf(command: Command): string[] {
  return examples.get(command) ?? [];
}

/** Such as "muster plans save". */
export function pathOf(command: Command): string {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}
