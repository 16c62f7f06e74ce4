import type { Command, Help } from "commander";
import type { Passage } from "../../board/prose";
import { refuseInput } from "../../board/refusal";
import { noSuch } from "../../board/words";
import { detailsOf } from "./details";

/** Wider lines of prose are hard to read. */
const WIDEST = 100;
/** A table with a longer term has each text below its term, and not beside it. */
const WIDEST_TERM = 36;

export function printLongHelp(program: Command, names: string[]): void {
  const command = names.reduce(commandUnder, program);
  const help = command.createHelp();
  help.helpWidth = Math.min(process.stdout.columns || WIDEST, WIDEST);
  command.outputHelp();
  for (const passage of detailsOf(command)) console.log(`\n${inColumns(passage, help)}`);
}

function commandUnder(parent: Command, name: string): Command {
  const found = parent.commands.find((command) => [command.name(), ...command.aliases()].includes(name));
  const known = parent.commands.map((command) => command.name());
  return found ?? refuseInput(noSuch(parent.parent ? `${parent.name()} command` : "command", name, known));
}

function inColumns(passage: Passage, help: Help): string {
  const wrap = (text: string, indent = "") =>
    help.boxWrap(text, (help.helpWidth ?? WIDEST) - indent.length).replaceAll("\n", `\n${indent}`);
  if (typeof passage === "string") return wrap(passage);
  if (Array.isArray(passage)) return passage.map((item) => `  - ${wrap(item, "    ")}`).join("\n");
  const rows = [passage.header, ...passage.rows];
  const width = Math.max(...rows.map(([term]) => term.length));
  if (width <= WIDEST_TERM) return rows.map(([term, text]) => help.formatItem(term, width, text, help)).join("\n");
  const stacked = passage.rows.map(([term, text]) => `  ${wrap(term, "  ")}\n      ${wrap(text, "      ")}`);
  return [`${passage.header.join(" / ")}:`, ...stacked].join("\n");
}
