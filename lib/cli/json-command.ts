import type { Command, CommandOptions } from "commander";

/** How arguments are described in help. */
export const CARD = "its id, the start of its id, or its key";
export const SWARM = "its id, or the start of it";
export const OR_EXPERIMENT = "; or an experiment's id";
export const SUBJECT = "a swarm's or a card's id, the start of one, or a card's key";

export const COMMIT = ["--commit <commit>", "refuse unless the work is still this, as `muster diff` named it"] as const;

/** A command that has an example in its help. */
export function commandWithExample(
  parent: Command,
  name: string,
  example: string,
  options: CommandOptions = {},
): Command {
  const path = parent.parent ? `${parent.name()} ${name}` : name;
  return parent.command(name, options).addHelpText("after", `\nExample:\n  muster ${path} ${example}`);
}

/** One that takes --json too. */
export function jsonCommand(parent: Command, name: string, example: string, options?: CommandOptions): Command {
  return commandWithExample(parent, name, example, options).option("--json", "print the result as JSON");
}
