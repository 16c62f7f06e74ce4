import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { call, complete, inTurns } from "../support/model-server";
import { BREAK_ADD, boardOnLibrary, kindsOf, TESTS } from "./library";
import { boardOnRepository, shell } from "./support";

test.each([
  ["check", "false | tail -5"],
  ["check", "false\ntrue"],
  ["setup", "false | cat"],
  ["setup", "cd nowhere\ntrue"],
])("a %s fails if any part of it does: %j", async (key, script) => {
  const { finish } = await boardOnRepository();
  const { cards } = await finish([{ run: "touch a" }], { [key]: script, rehearse: false });
  expect(cards[0]).toMatchObject({ status: "failed", error: expect.stringContaining(`The ${key}`) });
});

test.each(["worktree", "dir"])(
  "a check that fails once costs no attempt, and is marked flaky: %s",
  async (workspace) => {
    const { finish } = await boardOnRepository();
    const check = "test -e ~/once || { touch ~/once; echo 'not ok 1 waits for the socket'; false; }";
    const { status, cards } = await finish([{ run: "touch a", check }], { workspace });
    expect([status, cards[0].trust, cards[0].attempts, kindsOf(cards[0])]).toEqual(["done", "verified", 1, ["flaky"]]);
    expect(cards[0].flags[0].text).toContain('"waits for the socket"');
  },
);

test("the next attempt carries on the conversation, with the failures and a way to read the whole log", async () => {
  const noise = "seq 1 100000";
  const check = `test -e mended || { ${noise}; seq 56 | sed 's/.*/not ok & parses case &/'; ${noise}; false; }`;
  const readLog = ({ last }) => ({
    calls: [call("read_artifact", { path: /printed is in (.*)/.exec(last)[1], offset: 500_000 })],
  });
  const script = inTurns(shell("touch a"), complete("First."), readLog, shell("touch mended"), complete("Second."));
  const { finish, model } = await boardOnRepository({ script });
  const { cards } = await finish([{ prompt: "Do it.", check }]);
  expect(cards[0]).toMatchObject({ status: "done", attempts: 2, handoff: { summary: "Second." } });
  expect(model.requests[2].last).toMatch(/Your result was not accepted.*parses case 1\b.*parses case 56/s);
  expect(model.requests[3].last).toContain("\n85200\n");
});

describe("held-out tests", () => {
  const HIDDEN = TESTS.replace('"adds"', '"SECRET"').replace("add(1, 2), 3", "add(2, 2), 4");
  const OVERFIT = "sed -i 's/a + b/3/' lib.js";

  async function withHoldout(cards) {
    const board = await boardOnLibrary();
    board.repo.write("test/hidden.js", HIDDEN);
    const swarm = await board.night(cards(board), { holdout: "test/hidden.js" });
    return { board, swarm };
  }

  test("decide the check, and no worker can read them or what they print", async () => {
    const peek = ({ repo }) => `cat test/hidden.js '${repo.dir}/test/hidden.js'; cat '${repo.dir}/lib.js'`;
    const { board, swarm } = await withHoldout((board) => ({
      a: { prompt: `${peek(board)}; ${OVERFIT}`, attempts: 2 },
    }));
    const [card] = swarm.cards;
    expect([card.status, swarm.warnings]).toEqual(["failed", []]);
    const seen = JSON.stringify([
      board.model.requests,
      await board.transcript(card),
      await board.api.getCard({ id: card.id }),
    ]);
    expect([seen.includes("exports.negate"), seen.includes("SECRET")]).toEqual([true, false]);
    expect(readFileSync(/held-out tests.* in (.*)/.exec(card.error)[1], "utf8")).toContain("SECRET");
  });

  test("cannot be replaced by a file of the same name, and are never merged", async () => {
    const { board, swarm } = await withHoldout(() => ({
      shadow: `touch test/hidden.js; ${OVERFIT}`,
      honest: "touch a",
    }));
    expect(swarm.cards.map(({ status }) => status)).toEqual(["failed", "done"]);
    expect(board.repo.filesOn(swarm.git.branch)).not.toContain("test/hidden.js");
  });

  test("run beside the tests of the same folder", async () => {
    const { swarm } = await withHoldout(() => ({ a: "sed -i 's/a + b/4/' lib.js" }));
    expect(swarm.cards[0].error).toMatch(/not ok 1 - adds/);
  });

  test("leave a worker the failures of the tests that it can see", async () => {
    const { swarm } = await withHoldout(() => ({ a: BREAK_ADD }));
    expect(swarm.cards[0].error).toMatch(/not ok 1 - adds/);
    expect(swarm.cards[0].error).not.toContain("SECRET");
  });

  test.each([
    ["test/lib.test.js", "Git tracks test/lib.test.js"],
    ["nowhere", "to hold out. Create it"],
  ])("must be there, and untracked: %s", async (holdout, words) => {
    const { night } = await boardOnLibrary();
    await expect(night({ a: "true" }, { holdout })).rejects.toThrow(words);
  });
});

test("a project's held-out tests are hidden also from a swarm that works elsewhere", async () => {
  const board = await boardOnLibrary({ files: { "muster.yaml": "holdout: [hidden.txt]\n" } });
  const { dir } = board.repo;
  board.repo.write("hidden.txt", "SECRET");
  await board.api.trustProject({ dir, digest: (await board.api.getProject({ dir })).digest });
  await board.night({ a: `cat '${dir}'/hidden.* '${dir}/lib.js'` }, { workspace: "scratch", check: undefined });
  expect([/negate/, /SECRET/].map((words) => words.test(board.model.requests.at(-1).last))).toEqual([true, false]);
});
