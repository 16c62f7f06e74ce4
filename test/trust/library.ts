import { complete } from "../support/model-server";
import { boardOnRepository, shell } from "./support";

export const TESTS = `const { test } = require("node:test");
const assert = require("node:assert");
const lib = require("../lib.js");

test("adds", () => assert.equal(lib.add(1, 2), 3));
test("negates", () => assert.equal(lib.negate(1), -1));
`;

const FILES = {
  "lib.js": "exports.add = (a, b) => a + b;\n\n\n\nexports.negate = (a) => -a;\n",
  "test/lib.test.js": TESTS,
  "run-tests.sh": "for file in test/*.js; do node --test-reporter=tap $file || exit 1; done\n",
};

export const CHECK = "sh run-tests.sh";
export const BREAK_ADD = "sed -i 's/a + b/a - b/' lib.js";
export const DROP_ADD_TEST = "sed -i /adds/d test/lib.test.js";

/** A board on a small library with tests. Its agent runs its card's prompt as a shell command, at each attempt. */
export async function boardOnLibrary({ files, ...config } = {}) {
  const script = ({ briefing, body }) =>
    body.messages.at(-1).role === "tool" ? complete("Did it.") : shell(/# Your card: .*\n\n(.*)/.exec(briefing)[1]);
  const board = await boardOnRepository({ script, files: { ...FILES, ...files }, ...config });
  const night = (prompts, plan) =>
    board.finish(
      Object.entries(prompts).map(([key, card]) => ({
        key,
        title: key,
        attempts: 1,
        ...(card.at ? { prompt: card } : card),
      })),
      { check: CHECK, rehearse: false, workers: 1, ...plan },
    );
  return Object.assign(board, { night });
}

export const kindsOf = ({ flags }) => flags.map(({ kind }) => kind);
