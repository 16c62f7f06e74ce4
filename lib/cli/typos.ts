import type { Command } from "commander";
import { Refusal } from "../board/refusal";
import { noSuch } from "../board/words";
import { pathOf } from "./json-command";

/** Other tools' commands, for which the nearest spelling is bad advice: "start" for "status". */
const ELSEWHERE = new Map([
  ["status", "`muster list` shows how each swarm stands, and `muster show ID` shows one of them."],
  ["stop", "`muster cancel ID` stops a swarm or a card. Ctrl-C in its terminal stops the server."],
  ["open", "`muster serve` starts the board, and opens it."],
  ["config", "`muster init` writes a config, and `muster doctor` checks it."],
]);

/** Refuses the typos that Commander would explain badly. */
export function refuseTypos(program: Command, [first = "", second]: string[]): void {
  const advice = ELSEWHERE.get(first);
  if (advice) throw new Refusal("bad_input", `No command "${first}". ${advice}`);

  // A group's default command would take a mistyped one for an argument of its own.
  const verbs = program.commands.find((group) => group.name() === first)?.commands.map((verb) => verb.name()) ?? [];
  if (verbs.length === 0 || second === undefined || second.startsWith("-")) return;
  if (![...verbs, "help"].includes(second)) throw new Refusal("bad_input", noSuch(`${first} command`, second, verbs));
}

export function pointToHelp(command: Command): void {
  command.showHelpAfterError(`See \`${pathOf(command)} --help\`.`);
  for (const each of command.commands) pointToHelp(each);
}
