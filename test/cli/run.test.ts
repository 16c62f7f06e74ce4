import { join } from "node:path";
import { expect, test } from "vitest";
import { card, cards } from "../support/board";
import { eventually, living, newUser, serve, until } from "../support/server";

test("--json prints one document, and the exit code is the verdict", async () => {
  const { user } = await serve();
  const runs = [
    user.run({ cards: [card("a", { run: "echo hello" })] }, "--json"),
    user.run({ cards: [card("a", { run: "false" })] }, "--json"),
    user.run({ phases: [{ approve: true, cards: [card("a")] }] }, "--json"),
    user.run({ cards: [card("a", { run: until("never") })] }, "--json", "--timeout", "0.1s"),
  ];
  const ends = await Promise.all(runs.map(({ ended }) => ended));
  expect(ends.map(({ code, stdout }) => [code, JSON.parse(stdout).status])).toEqual([
    [0, "done"],
    [1, "failed"],
    [3, "needs_you"],
    [3, "running"],
  ]);
  expect(JSON.parse(ends[0].stdout).cards).toMatchObject([{ key: "a", attempts: 1, handoff: { summary: "hello" } }]);
  expect(ends[2].stderr).toMatch(/It is waiting for you at http:\S+\/swarm\?id=\w+\n$/);
});

test("bad input exits 2, names the cause and starts nothing", async () => {
  const { user, api } = await serve();
  const faulty = user.write("faulty.yaml", "cards:\n  - run: touch ran\n  - run: x\n    after: nothing\n");
  for (const [args, message] of [
    [[faulty, "--json"], 'faulty.yaml:4  No card "nothing"'],
    [["missing.yaml"], "Cannot read missing.yaml. There is no such file"],
    [[faulty, "--workers", "0"], "must be a whole number, 1 or more"],
  ]) {
    const end = await user.muster(["run", ...args]).ended;
    expect(end).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  }
  expect((await api.listSwarms({})).swarms).toEqual([]);
});

test("in a pipe, progress is plain lines, and a worker's escape codes reach neither stream", async () => {
  const input = JSON.stringify({ title: "Piped", cards: [card("a", { run: "printf '\\033[2Jbroken' >&2; exit 4" })] });
  const { stdout, stderr } = await newUser().muster(["run", "-"], { input }).ended;
  expect(stderr).toMatch(
    /^Running "Piped".*\n(.*\n)*[\d:]{8} {2}started +a\n[\d:]{8} {2}failed +a: .*code 4: broken\n/,
  );
  expect(stdout).toMatch(/Piped failed after .*: 1 failed/);
  expect(stdout.match(/code 4: broken/g)).toHaveLength(1);
  expect(stdout + stderr).not.toContain("\u001b");
});

test("cards work in the current directory, or in a dir relative to the plan file", async () => {
  const { user } = await serve();
  for (const [dir, expected] of [
    [undefined, user.dir],
    [".", join(user.dir, "plans")],
  ]) {
    const plan = user.write("plans/plan.yaml", { dir, cards: [{ run: "pwd" }] });
    const { stdout } = await user.muster(["run", plan, "--json"]).ended;
    expect(JSON.parse(stdout).cards[0].handoff.summary).toBe(expected);
  }
});

test("MUSTER_URL and MUSTER_TOKEN choose the server", async () => {
  const { url, token, api } = await serve();
  const other = newUser();
  const plan = other.write("plan.yaml", { cards: [card("a")] });
  const runWith = (MUSTER_TOKEN) => other.muster(["run", plan], { env: { MUSTER_URL: url, MUSTER_TOKEN } }).ended;
  expect(await runWith("wrong")).toMatchObject({ code: 2, stderr: expect.stringContaining("token is not valid") });
  expect((await runWith(token)).code).toBe(0);
  expect((await api.listSwarms({})).swarms).toHaveLength(1);
});

test("Ctrl-C cancels the swarm, prints its result and leaves no process", async () => {
  const user = newUser();
  const run = user.run({ workers: 2, cards: cards("c", 3, { run: "sleep 600 & echo $! >> pids; wait" }) }, "--json");
  const pids = await user.pids("pids", 2);
  const host = user.holder().pid;
  run.child.kill("SIGINT");
  const { code, stdout } = await run.ended;
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { status: "cancelled", counts: { cancelled: 3 } }]);
  expect(await living(pids)).toEqual([]);
  await eventually(() => living([host])).toEqual([]);
});

test("the cards' own log shows that a graph broke no dependency and no limit", async () => {
  const user = newUser();
  // Appends are atomic, so the order of the lines is the order in time, whatever the clock does.
  const run = "echo start $MUSTER_CARD >> log; sleep 0.03; echo end $MUSTER_CARD >> log";
  const graph = Array.from({ length: 60 }, (_, n) => {
    const after = n < 8 ? [] : [(n * 7) % (n - 4), Math.floor(n / 3)];
    return card(`c${n}`, { run, after: after.map((earlier) => `c${earlier}`) });
  });
  expect((await user.run({ workers: 8, cards: graph.toReversed() }, "--workers", "3").ended).code).toBe(0);

  const log = await user.lines("log");
  expect([log.length, new Set(log).size]).toEqual([120, 120]);
  for (const { key, after } of graph) {
    for (const earlier of after) expect(log.indexOf(`end ${earlier}`)).toBeLessThan(log.indexOf(`start ${key}`));
  }
  let busy = 0;
  for (const line of log) {
    busy += line.startsWith("start") ? 1 : -1;
    expect(busy).toBeLessThanOrEqual(3);
  }
});
