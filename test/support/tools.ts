import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withAgent } from "./agents";
import { call, inTurns } from "./model-server";

/** A board whose agent has every built-in tool, and makes whatever calls the test gives it. */
export async function withTools({ profile, ...more } = {}) {
  const board = await withAgent(null, {
    profile: { tools: ["read", "write", "shell"], attempts: 1, ...profile },
    ...more,
  });
  return Object.assign(board, {
    save(files) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(board.dir, name)), { recursive: true });
        writeFileSync(join(board.dir, name), content);
      }
    },

    bytes: (name) => readFileSync(join(board.dir, name)),

    /** Runs a card that makes these calls in one turn, and gives what the model was told of each. */
    async useAll(calls) {
      board.model.script = inTurns({ calls }, "ok");
      const { error } = await board.runCard();
      if (error) throw new Error(error);
      return board.model.requests.at(-1).results;
    },

    async use(name, input) {
      return (await this.useAll([call(name, input)]))[0];
    },
  });
}
