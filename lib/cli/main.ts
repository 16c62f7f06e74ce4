import { CommanderError } from "commander";
import { messageOf } from "../board/refusal";
import { EXIT } from "./exit";
import { createProgram } from "./program";
import { printable } from "./terminal";
import { refuseTypos } from "./typos";

const program = createProgram();

// A reader such as `head` may leave early, which is no reason to abandon a swarm.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  refuseTypos(program, process.argv.slice(2));
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(printable(messageOf(error)));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
}
