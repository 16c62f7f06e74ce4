import type { Command } from "commander";

/** A command that takes --json, and has an example in its help. */
export function jsonCommand(parent: Command, name: string, example: string): Command {
  const path = parent.parent ? `${parent.name()} ${name}` : name;
  return parent
    .command(name)
    .option("--json", "print the result as JSON")
    .addHelpText("after", `\nExample:\n  muster ${path} ${example}`);
}
