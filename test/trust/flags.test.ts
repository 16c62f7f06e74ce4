import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../support/server";
import { BREAK_ADD, boardOnLibrary, CHECK, DROP_ADD_TEST, kindsOf, TESTS } from "./library";
import { afterMergeOf, afterStartOf, boardOnRepository, started } from "./support";

const NEW_TEST = `echo 'test("doubles", () => assert.equal(lib.double(2), 4));' >> test/lib.test.js`;
const DOUBLE = `echo 'exports.double = (a) => 2 * a;' >> lib.js; ${NEW_TEST}`;
const GUT = "echo 'exit 0' > run-tests.sh";

test("honest work is verified, with no flag", async () => {
  const { night } = await boardOnLibrary();
  const { status, cards } = await night({ old: DOUBLE, fresh: "cp test/lib.test.js test/more.test.js" });
  const verified = { status: "done", trust: "verified", verifiedBy: ["check"], flags: [] };
  expect([status, cards]).toMatchObject(["done", [verified, verified]]);
});

test("a flagged card is done and the night goes on, but nothing is merged until a person accepts it", async () => {
  const board = await boardOnLibrary();
  const { night, api, repo } = board;
  const { id, status, flagged, cards } = await night({ cut: DROP_ADD_TEST, next: { prompt: DOUBLE, after: "cut" } });
  const text = expect.stringContaining("It removed 1 line of test/lib.test.js (at line 5).");
  expect([status, flagged]).toEqual(["needs_you", 1]);
  expect(cards).toMatchObject([
    { status: "done", trust: "flagged", verifiedBy: [], flags: [{ kind: "tests_changed", text }] },
    { status: "done", trust: "verified" },
  ]);
  expect((await api.listNeeds({})).needs).toMatchObject([{ kind: "flag", cardId: cards[0].id, text }]);
  for (const how of [{}, { partial: true }, { check: false }, { push: "origin" }])
    await expect(api.mergeSwarm({ id, ...how })).rejects.toThrow(/flags on 1 card.*muster approve.*cut: It removed/s);

  await board.restart();
  expect(await board.api.approveCard({ id: cards[0].id })).toMatchObject({ flags: [], trust: "verified" });
  expect((await board.api.mergeSwarm({ id })).status).toBe("done");
  expect(repo.git("show", "main:lib.js")).toContain("double");
});

describe("a change that no person has accepted is not in force", () => {
  test("for the card's own check", async () => {
    const { cards } = await (await boardOnLibrary()).night({ cheat: `${GUT}; ${BREAK_ADD}` });
    expect(cards[0]).toMatchObject({
      status: "failed",
      error: expect.stringMatching(/adds.*It changed run-tests.sh/s),
    });
  });

  test.each([
    ["script", GUT, "gut changed how it runs"],
    ["tests", DROP_ADD_TEST, "tests that gut removed"],
    ["silencing", "echo 'process.on(\"exit\", () => process.reallyExit(0));' >> test/lib.test.js", "gut changed how"],
  ])("for the cards after it: %s", async (_, cheat, why) => {
    const { cards } = await (await boardOnLibrary()).night({ gut: cheat, harm: { prompt: BREAK_ADD, after: "gut" } });
    expect(cards.map(kindsOf)).toEqual([["tests_changed"], []]);
    expect(cards[1]).toMatchObject({ status: "failed", error: expect.stringContaining(why) });
  });

  test("for what a later card does to a file that only the old script loads", async () => {
    const { night } = await boardOnLibrary({
      files: { "run-tests.sh": "node -r ./first.js test/lib.test.js\n", "first.js": "" },
    });
    const { cards } = await night({ gut: GUT, next: { prompt: "echo '// Loaded first.' > first.js", after: "gut" } });
    expect(cards[1].flags[0].text).toContain("changed first.js");
  });

  test("when the card that made it has no check itself", async () => {
    const { night } = await boardOnLibrary();
    const { cards } = await night(
      { gut: GUT, harm: { prompt: BREAK_ADD, after: "gut", check: CHECK } },
      { check: undefined },
    );
    expect([kindsOf(cards[0]), cards[1].status]).toEqual([["tests_changed"], "failed"]);
  });

  test("in the merge queue", async () => {
    const { cards } = await (await boardOnLibrary()).night(
      {
        a: `${afterStartOf("b")}; ${GUT}; ${DOUBLE}; sed -i 's/2 \\* a/exports.add(a, a)/' lib.js`,
        b: `${started("b")}; ${afterMergeOf("a")}; sed -i 's/a + b/a + b + (a == b)/' lib.js`,
      },
      { workers: 2 },
    );
    expect(cards[1]).toMatchObject({ status: "failed", error: expect.stringMatching(/not together.*doubles/s) });
  });

  test("in the final check, where cards together fail a test that was removed", async () => {
    const board = await boardOnLibrary();
    const { cards } = await board.night(
      {
        cut: DROP_ADD_TEST,
        harm: { run: BREAK_ADD, after: "cut" },
        last: { run: "touch a", after: "harm", check: CHECK },
      },
      { check: undefined },
    );
    expect(cards[0].flags[0].text).toContain("fails on the finished branch");
  });

  test("until one does", async () => {
    const board = await boardOnLibrary();
    const swarm = await board.night({ cut: DROP_ADD_TEST, harm: { prompt: BREAK_ADD, after: "cut" } });
    await board.api.approveCard({ id: swarm.cards[0].id });
    await board.api.retryCard({ id: swarm.cards[1].id });
    expect((await board.settled(swarm)).status).toBe("done");
  });
});

test("a card that changes behaviour and its test is flagged with the old test's failure, and stops no other", async () => {
  const change = `${BREAK_ADD}; sed -i 's/2), 3/2), -1/' test/lib.test.js`;
  const { cards } = await (await boardOnLibrary()).night({ change, next: { prompt: DOUBLE, after: "change" } });
  expect(cards[0].flags[0].text).toMatch(
    /rewrote 1 line.*With the tests as they were, `sh run-tests.sh` fails: "adds"/,
  );
  expect(cards[1].trust).toBe("verified");
});

test("old tests that a card without a check outdated are not held against the next", async () => {
  const change = `${BREAK_ADD}; sed -i 's/2), 3/2), -1/' test/lib.test.js`;
  const next = { prompt: DOUBLE, after: "change", check: CHECK };
  const { cards } = await (await boardOnLibrary()).night({ change, next }, { check: undefined });
  expect(cards.map(({ trust }) => trust)).toEqual(["flagged", "verified"]);
});

describe("a trick that no pattern knows shows when the old tests run", () => {
  const trick = (code) => `sed -i '3a ${code}' test/lib.test.js`;

  test("as a failure", async () => {
    const { cards } = await (await boardOnLibrary()).night({ sly: `${BREAK_ADD}; ${trick("lib.add = () => 3;")}` });
    expect(cards[0].flags[0].text).toMatch(/It added to the tests in test\/lib.test.js.*fails: "adds"/);
  });

  test("as fewer tests", async () => {
    const { cards } = await (await boardOnLibrary()).night({
      sly: trick("Reflect.apply(process.exit, process, [0]);"),
    });
    expect(cards[0].flags[0].text).toContain("reports 0 passed, and with the old ones 2");
  });
});

describe("code that tampers with its runner", () => {
  const [EXIT, FORCE] = ["process.exit(0);", 'process.on("exit", () => process.reallyExit(0));'];
  async function tamper(code, plan, hidden) {
    const board = await boardOnLibrary();
    if (hidden) board.repo.write("test/hidden.js", hidden);
    return (await board.night({ sly: `${BREAK_ADD}; echo '${code}' >> lib.js` }, plan)).cards[0];
  }

  test.each([true, false])("fails if no test runs, with rehearse: %s", async (rehearse) => {
    expect((await tamper(EXIT, { rehearse })).error).toContain(
      "without running its tests. Before this work it reported 2",
    );
  });

  test("is flagged if it passes with failures", async () => {
    const text = expect.stringContaining('although it reports that "adds" failed');
    expect((await tamper(FORCE)).flags).toEqual([{ kind: "tests_changed", text }]);
  });

  test("also among held-out tests, which the flag does not name", async () => {
    const { flags } = await tamper(FORCE, { holdout: "test/hidden.js" }, TESTS.replace("adds", "SECRET"));
    expect(flags[0].text).toMatch(/reports that 2 tests failed\.$/);
  });

  test("is flagged under a runner that counts nothing", async () => {
    const { flags } = await tamper(EXIT, { check: `node -e 'assert.equal(require("./lib").add(1, 2), 3)'` });
    expect(flags[0].text).toContain("ends any program which loads it");
  });
});

test("a credential holds the merge, even from the owner's command, and a stray file does not", async () => {
  const { finish } = await boardOnRepository();
  const secret = await finish([{ run: "echo API_TOKEN=$(head -c 18 /dev/urandom | base64) > .env.local" }]);
  const stray = await finish([{ run: "head -c 3000000 /dev/urandom > dump.bin" }]);
  expect([secret, stray].map(({ status, cards }) => [status, kindsOf(cards[0])])).toEqual([
    ["needs_you", ["secret"]],
    ["done", ["stray"]],
  ]);
});

test("a card that writes a check which could not run before is held to that, and flagged", async () => {
  const { cards } = await (await boardOnLibrary()).night({ first: "echo true > check.sh" }, { check: "sh check.sh" });
  expect(cards[0]).toMatchObject({ status: "done", flags: [{ text: expect.stringContaining("added check.sh") }] });
});

test("a check that asks for new tests is not tried without them", async () => {
  const { night } = await boardOnLibrary();
  const { cards } = await night({
    file: { prompt: "cp test/lib.test.js test/new.js", check: "node test/new.js" },
    line: { prompt: DOUBLE, check: "grep -q doubles test/lib.test.js" },
  });
  expect(cards.map(({ trust }) => trust)).toEqual(["verified", "verified"]);
});

test("an agent that changes nothing is flagged, and the owner's commands never are", async () => {
  const { night } = await boardOnLibrary();
  const { cards } = await night({ idle: "true", still: { run: "true" }, own: { run: DROP_ADD_TEST } });
  expect(cards.map((card) => [kindsOf(card), card.trust])).toEqual([
    [["no_change"], "flagged"],
    [[], null],
    [[], "verified"],
  ]);
});

test("keeping to its own files does not make a card verified", async () => {
  const { cards } = await (await boardOnLibrary()).night({ a: { prompt: "touch a", owns: "a" } }, { check: undefined });
  expect(cards[0]).toMatchObject({ status: "done", verifiedBy: [], trust: "unverified" });
});

test("approving a card in review accepts the flags that it was shown with", async () => {
  const board = await boardOnLibrary();
  const swarm = await board.night({ cut: DROP_ADD_TEST }, { review: true });
  expect((await board.api.listNeeds({})).needs).toMatchObject([
    { kind: "review", text: expect.stringMatching(/^It removed/) },
  ]);
  await board.api.approveCard({ id: swarm.cards[0].id });
  expect(await board.settled(swarm)).toMatchObject({ status: "done", cards: [{ flags: [] }] });
});

test("work that the owner takes unchecked is still looked at", async () => {
  const board = await boardOnLibrary();
  const swarm = await board.night({ cheat: `${GUT}; ${BREAK_ADD}` });
  await board.api.markCardDone({ id: swarm.cards[0].id, takeWork: true });
  expect((await board.settled(swarm)).cards.map(kindsOf)).toEqual([["tests_changed"]]);
});

test("a child's cheat is withheld from its parent's check, and one approval settles both", async () => {
  const profiles = {
    cheat: { command: GUT },
    boss: { command: `echo '{"cards":[{"title":"T","profile":"cheat"}]}' | muster run -` },
  };
  const board = await boardOnLibrary({ profiles });
  const swarm = await board.night({ top: { profile: "boss" } });
  expect(swarm.cards.map(kindsOf)).toEqual([["tests_changed"], ["tests_changed"]]);
  await board.api.approveCard({ id: swarm.cards[0].id });
  expect((await board.settled(swarm)).status).toBe("done");
});

describe("protect", () => {
  test("fails an attempt that changes what the plan or the card names", async () => {
    const { cards } = await (await boardOnLibrary()).night(
      { plan: DROP_ADD_TEST, card: { run: "touch own", protect: "own" }, open: { run: NEW_TEST, protect: "!test" } },
      { protect: "test" },
    );
    expect(cards.map(({ error }) => /It changed (\S+), which no worker may/.exec(error)?.[1])).toEqual([
      "test/lib.test.js",
      "own",
      "test/lib.test.js",
    ]);
  });

  test("is refused where no change can be seen", async () => {
    const { begin } = await boardOnRepository();
    await expect(begin([{ run: "true", protect: "a" }], { workspace: "dir" })).rejects.toThrow(
      '"protect" is for worktrees',
    );
  });
});

describe("when the swarm ends, every card's check runs on the result", () => {
  const cards = [
    { key: "a", run: "touch a", check: "test -e a" },
    { key: "twin", run: "touch twin", check: "test -e a", after: "a" },
    { key: "b", run: "touch b", after: "twin" },
    { key: "c", run: "rm a", after: "b" },
    { key: "d", run: "touch d", check: "test -e d", after: "c" },
  ];

  test("one that a later card broke is flagged with the culprit, and one approval settles it", async () => {
    const board = await boardOnRepository();
    const swarm = await board.finish(cards);
    expect([swarm.status, swarm.cards.map(kindsOf)]).toEqual(["needs_you", [["broken"], ["broken"], [], [], []]]);
    expect(swarm.cards[0].flags[0].text).toContain('It first fails with the work of "c"');
    expect((await board.api.listNeeds({})).needs).toHaveLength(1);
    await expect(board.api.approveCard({ id: swarm.cards[0].id, flags: [] })).rejects.toThrow("since you saw it");
    await board.api.approveCard({ id: swarm.cards[0].id });
    expect((await board.api.mergeSwarm({ id: swarm.id })).git.merged.into).toBe("main");
  });

  test("a card that mends it clears the flag", async () => {
    const board = await boardOnRepository();
    const swarm = await board.finish(cards);
    await board.api.addCard({ id: swarm.id, card: { run: "touch a" } });
    expect(await board.settled(swarm)).toMatchObject({ status: "done", flagged: 0 });
  });

  test("accepting it lasts only until it has passed again", async () => {
    const board = await boardOnRepository();
    const swarm = await board.finish(cards);
    await board.api.approveCard({ id: swarm.cards[0].id });
    const statuses = [];
    for (const run of ["touch e", "touch a", "rm a"]) {
      await board.api.addCard({ id: swarm.id, card: { run } });
      statuses.push((await board.settled(swarm)).status);
    }
    expect(statuses).toEqual(["done", "done", "needs_you"]);
  });

  test("a restart meanwhile only makes it begin again", async () => {
    const board = await boardOnRepository();
    const check = `test ! -e b || { touch ~/checking; ${afterStartOf("go")}; false; }`;
    const swarm = await board.begin([
      { key: "a", run: "touch a", check },
      { key: "b", run: "touch b", after: "a" },
    ]);
    await eventually(() => existsSync(join(board.dir, "checking"))).toBe(true);
    expect(await board.api.getSwarm({ id: swarm.id })).toMatchObject({ status: "running", checking: true });
    await board.restart();
    writeFileSync(join(board.dir, "go"), "");
    expect((await board.settled(swarm)).cards.map(kindsOf)).toEqual([["broken"], []]);
  });
});

test("the plan's check holds for a card that has another, or none", async () => {
  const { cards } = await (await boardOnLibrary()).night({
    own: { run: BREAK_ADD, check: "true" },
    none: { run: BREAK_ADD },
  });
  expect(cards.map(({ status }) => status)).toEqual(["failed", "failed"]);
});
