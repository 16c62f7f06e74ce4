import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { until } from "../support/server";
import { boardOnRepository, conflictsIn, keepBothSides, pair, resolving, started } from "./support";

const APPROVE = `echo '{"data":{"verdict":"approve"}}' > "$MUSTER_HANDOFF"`;

describe("of a command", () => {
  async function blocked(more) {
    const board = await boardOnRepository({ files: { "x.txt": "\n", "y.txt": "\n" } });
    const swarm = await board.finish(pair("echo A | tee -a x.txt y.txt", "echo B | tee -a x.txt y.txt", more));
    const card = await board.api.getCard({ id: swarm.cards[1].id });
    const retry = () => board.api.retryCard({ id: card.id }).then(() => board.rested(card));
    const write = (name, text) => writeFileSync(join(card.workspace, name), text);
    return { ...board, card, retry, write, show: (name) => board.repo.git("show", `${swarm.git.branch}:${name}`) };
  }

  test("blocks it with the files named and marked, and a retry starts it over", async () => {
    const { card, retry, show } = await blocked();
    expect(card.waitingOn).toEqual({ kind: "conflict", text: expect.stringContaining("x.txt and y.txt") });
    expect(readFileSync(join(card.workspace, "x.txt"), "utf8")).toMatch(/<<<<<<< .*B.*=======.*A.*>>>>>>> /s);
    expect([(await retry()).status, show("x.txt")]).toEqual(["done", "A\nB"]);
  });

  test("is resolved by editing those files, a few at a time, and the result is checked", async () => {
    const { retry, write, show } = await blocked({ check: "true" });
    write("x.txt", "mine\n");
    expect((await retry()).waitingOn.text).toContain("in y.txt.");
    write("y.txt", "mine too\n");
    expect(await retry()).toMatchObject({ status: "done", verifiedBy: ["check"], handoff: { summary: "B" } });
    expect([show("x.txt"), show("y.txt")]).toEqual(["mine", "mine too"]);
  });
});

describe("of an agent", () => {
  async function meeting(first, second, resolve, more = {}) {
    const [a, b] = pair(`${first}; echo Changed it for A`, second);
    const profiles = { critic: { command: APPROVE } };
    const board = await boardOnRepository({ script: resolving(b.run, resolve), profiles });
    const swarm = await board.finish([a, { key: "b", title: "B", prompt: "Edit.", ...more }]);
    const show = () => board.repo.git("show", `${swarm.git.branch}:shared.txt`);
    return Object.assign(board, { card: swarm.cards[1], show });
  }

  test.each([{}, { review: "critic" }])(
    "goes on in its conversation, names the other card, and keeps the handoff: %o",
    async (more) => {
      const { card, model, show } = await meeting(
        "echo A > shared.txt",
        "echo B > shared.txt",
        "echo AB > shared.txt",
        more,
      );
      expect([card.status, card.handoff.summary, card.attempts, show()]).toEqual(["done", "Did B.", 1, "AB"]);
      const last = model.requests.at(-1);
      expect([last.turn, conflictsIn(last).notes]).toEqual([
        3,
        [expect.stringMatching(/"a", "A".*> Changed it for A/s)],
      ]);
    },
  );

  const KINDS = [
    ["lines", "echo A > shared.txt", "echo B > shared.txt"],
    ["a binary file", "printf '\\0A' > shared.txt", "printf '\\0B' > shared.txt"],
    ["a file that it deleted", "echo A >> shared.txt", "rm shared.txt"],
    ["a file that the other deleted", "rm shared.txt", "echo B >> shared.txt"],
    ["two new names", "mv shared.txt a.txt", "mv shared.txt b.txt"],
    [
      "a tracked file that git would ignore",
      "echo A > shared.txt; echo shared.txt > .gitignore",
      "echo B > shared.txt",
    ],
    ["a link", "ln -sf a shared.txt", "ln -sf b shared.txt"],
  ];

  describe.each(["true", "git add -A; git commit -qm Blind", "git merge --abort"])("that only runs `%s`", (resolve) => {
    test.each(KINDS)("is blocked, for %s", async (_, first, second) => {
      const { card } = await meeting(first, second, resolve);
      expect(card).toMatchObject({ status: "blocked", attempts: 1, waitingOn: { kind: "conflict" } });
    });
  });

  test.each([KINDS[1], KINDS[3]])(
    "over %s is not resolved by leaving the note's words in it",
    async (_, first, second) => {
      const { card } = await meeting(first, second, keepBothSides("shared.txt"));
      expect(card).toMatchObject({ status: "blocked", waitingOn: { kind: "conflict" } });
    },
  );

  test("over a binary file is resolved by the command that its note gives", async () => {
    const take = `eval "$(sed -n 's/.*To take it: \\(.*\\))/\\1/p' shared.txt | tail -1)"`;
    const { card, show } = await meeting(KINDS[1][1], `${KINDS[1][2]}; touch b.txt`, take);
    expect([card.status, show()]).toEqual(["done", "\0A"]);
  });

  test("that it ends by dropping its own work is done, and says so", async () => {
    const { card, api } = await meeting(KINDS[0][1], KINDS[0][2], "git checkout -q --theirs shared.txt");
    expect(await api.getCard({ id: card.id })).toMatchObject({
      status: "done",
      changed: false,
      leftOut: expect.stringContaining("dropping all"),
    });
  });

  test("that it left is resolved by a person, with no further turn of the agent's", async () => {
    const board = await meeting(KINDS[0][1], KINDS[0][2], "true");
    const { api, card, model, show } = board;
    const turns = model.requests.length;
    writeFileSync(join((await api.getCard({ id: card.id })).workspace, "shared.txt"), "AB");
    await api.retryCard({ id: card.id });
    expect([(await board.rested(card)).handoff.summary, show(), model.requests.length]).toEqual([
      "Did B.",
      "AB",
      turns,
    ]);
  });
});

test("five agents that each add a line to one file all land, with one resolution each", async () => {
  const keys = ["a", "b", "c", "d", "e"];
  const together = `${started("$MUSTER_CARD")}; ${keys.map((key) => until(`"$HOME/${key}"`)).join("; ")}`;
  const script = resolving(`${together}; echo $MUSTER_CARD >> log.txt`, keepBothSides("log.txt"));
  const { repo, finish, model } = await boardOnRepository({ script, files: { "log.txt": "" } });
  const cards = keys.map((key) => ({ key, prompt: key, check: "true" }));
  const { status, git, cards: done } = await finish(cards);
  expect([status, repo.git("show", `${git.branch}:log.txt`).split("\n").sort()]).toEqual(["done", keys]);
  expect(done.map(({ handoff }) => handoff.summary)).toEqual(keys.map((key) => `Did ${key}.`));
  expect([repo.git("rev-list", "--count", `main..${git.branch}`), model.requests.length]).toEqual(["5", 5 * 2 + 4 * 2]);
});
