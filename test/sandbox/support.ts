import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { boardOnRepository } from "../trust/support";

/** A board whose user has these files in their home, and a way to run one confined command there. */
export async function confinedBoard({ inHome = {}, ...options } = {}) {
  const board = await boardOnRepository(options);
  for (const [name, text] of Object.entries(inHome)) {
    mkdirSync(dirname(join(board.dir, name)), { recursive: true });
    writeFileSync(join(board.dir, name), text);
  }
  const runAll = (cards, plan) => board.finish(cards, { sandbox: true, ...plan });
  /** Gives its output, or its error. */
  const say = async (run, plan) => {
    const [{ handoff, error, waitingOn }] = (await runAll([{ title: "Try", run }], plan)).cards;
    return handoff?.summary ?? error ?? waitingOn.text;
  };
  return Object.assign(board, { runAll, say });
}

/** Prints each of these commands that succeeds. */
export const attempts = (...commands) =>
  `${commands.map((command, at) => `if (${command}) >/dev/null 2>&1; then echo "succeeded: ${at}"; fi`).join("\n")}\necho end`;
