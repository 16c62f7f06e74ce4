import { expect, test } from "vitest";
import { card } from "../support/board";
import { eventually, newUser, serve, until } from "../support/server";
import { say, sayJson } from "./say";

const profiles = { echo: { command: "cat" } };

test("add --wait prints the answer alone, and its exit code is the card's verdict", async () => {
  const { user } = await serve({ profiles });
  const [done, failed, slow] = await Promise.all([
    user.muster(["add", "-", "--profile", "echo", "--title", "Greet", "--wait"], { input: "Say hello." }).ended,
    say(user, "add", "--run", "echo broken >&2; exit 4", "--key", "bad", "--wait"),
    say(user, "add", "--run", until("never"), "--timeout", "0.1s", "--json"),
  ]);
  expect(done).toMatchObject({ code: 0, stdout: "# Your card: Greet\n\nSay hello.\n" });
  expect(failed).toMatchObject({ code: 1, stdout: "bad failed: The command exited with code 4: broken\n" });
  const { id, status } = JSON.parse(slow.stdout);
  expect([slow.code, status, slow.stderr]).toEqual([3, "running", expect.stringContaining(`muster wait ${id}`)]);
});

test("add says where a loose card works, and a board can be given a directory", async () => {
  const { user } = await serve({ profiles });
  const pwd = (...more) => say(user, "add", "--run", "pwd", "--wait", ...more);
  expect((await pwd()).stderr).toMatch(/empty scratch directory.*muster boards edit default --dir \.\n/);
  await say(user, "boards", "edit", "default", "--dir", ".");
  expect(await pwd()).toMatchObject({ stdout: `${user.dir}\n`, stderr: expect.stringMatching(/waiting for it\.\n$/) });
  await say(user, "boards", "add", "above", "--dir", "..", "--profile", "echo");
  expect((await pwd("--board", "above")).stderr).toContain(`It works on ${user.root},`);
  await say(user, "boards", "edit", "default", "--dir", "");
  expect((await say(user, "boards")).stdout.split("\n").sort()).toEqual([
    "",
    `above\t${user.root}\techo`,
    "default\t\t",
  ]);
  expect(await say(user, "boards", "edit", "above")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--dir"),
  });
});

test("Ctrl-C says that the card goes on, and then that the next server takes its runs up", async () => {
  const server = await serve();
  const { user } = server;
  const adding = user.muster(["add", "--run", `cd ${user.dir}; echo >> started; ${until("never")}`, "--wait"]);
  await user.lines("started");
  await eventually(() => adding.stderr).toContain("waiting for it");
  adding.child.kill("SIGINT");
  expect((await adding.ended).stderr).toMatch(/The card goes on\..*muster cancel \w+/);
  server.command.child.kill("SIGINT");
  expect((await server.command.ended).stderr).toContain("Stopping 1 run. The next server will resume the work");
});

test("with no server, a card that add left behind is done and can be collected", async () => {
  const user = newUser();
  const added = await say(user, "add", "--run", `cd ${user.dir}; ${until("go")}; echo late`);
  expect(added).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\w+\n$/) });
  user.write("go");
  await eventually(() => user.holder()).toBeUndefined();
  expect(await say(user, "wait", added.stdout.slice(0, 6))).toMatchObject({ code: 0, stdout: "late\n" });
});

test("add --wait outlasts the killing of its server, and makes one card", async () => {
  const server = await serve();
  const { user } = server;
  const adding = user.muster([
    "add",
    "--run",
    `cd ${user.dir}; echo >> started; ${until("go")}; echo ok`,
    "--attempts",
    "2",
    "--wait",
  ]);
  await user.lines("started");
  await server.kill();
  user.write("go");
  expect(await adding.ended).toMatchObject({ code: 0, stdout: "ok\n" });
  expect((await sayJson(user, "list")).cards).toHaveLength(1);
});

test("cards are added to a swarm's phase, linked, commented on and started, by key or by the start of an id", async () => {
  const server = await serve({ profiles });
  const { user } = server;
  const phases = [
    { name: "Find", cards: [card("a", { run: "echo found" }), card("b")] },
    { name: "Tell", cards: [card("z")] },
  ];
  const swarm = await server.start({ phases }, { draft: true });
  const [id, first] = [swarm.id.slice(0, 6), swarm.cards[0].id.slice(0, 6)];
  const place = ["--swarm", id, "--phase", "Find", "--after", first];
  const added = await sayJson(user, "add", "Check it.", "--profile", "echo", "--key", "check", ...place);
  expect(added).toMatchObject({ phase: "Find", after: ["a"], status: "draft" });
  expect((await say(user, "link", "check", "b")).stdout).toBe("check now comes after b.\n");
  expect((await say(user, "comment", "check", "Mind the gap.")).code).toBe(0);
  expect((await say(user, "start", id)).stdout).toMatch(/^Started the swarm/);
  expect((await say(user, "wait", "check")).stdout).toMatch(/## From a\n\nfound.*## From b.*owner:\n> Mind the gap\./s);
});

test("a draft waits to be started, and a loose card comes after another by its key", async () => {
  const { user } = await serve({ profiles });
  await say(user, "add", "--run", "echo first", "--key", "one", "--draft");
  const stuck = await say(
    user,
    "add",
    "Go on.",
    "--profile",
    "echo",
    "--key",
    "two",
    "--after",
    "one",
    "--timeout",
    "0.1",
  );
  expect(stuck).toMatchObject({ code: 3, stdout: expect.stringMatching(/^two is still queued\. .*draft/) });
  await say(user, "start", "one");
  expect((await say(user, "wait", "two")).stdout).toContain("## From one\n\nfirst");
});

test("bad input exits 2, names the fix and adds nothing", async () => {
  const { user } = await serve({ profiles });
  const cases = [
    [[], "Say what to do"],
    [["Hi", "--profile", "ecko"], 'Did you mean "echo"?'],
    [["Hi", "--phase", "Find"], "Name it with --swarm"],
    [["Hi", "--draft", "--wait"], "cannot be used with"],
    [["Hi", "--profile", "echo", "--after", "nothing"], 'No card "nothing"'],
  ];
  const ends = await Promise.all(cases.map(([args]) => say(user, "add", ...args)));
  expect(ends).toEqual(cases.map(([, text]) => ({ code: 2, stdout: "", stderr: expect.stringContaining(text) })));
  expect(await sayJson(user, "list")).toEqual({ swarms: [], cards: [], more: false });
});

test("inside a card, add delegates, and --wait prints the child's answer even with one worker", async () => {
  const server = await serve({ profiles, limits: { workers: 1 } });
  const run = [
    `first=$(muster add "Count to three." --profile echo --key count)`,
    `muster add "Go on." --profile echo --after $first --wait`,
    `muster wait $first > /dev/null`,
  ].join(" && ");
  const { id, handoff, error } = await server.runCard({ run });
  expect(handoff?.summary ?? error).toMatch(/## From count\n.*Count to three\..*Go on\.$/s);
  expect((await server.api.getCard({ id })).children).toMatchObject([{ key: "count" }, { after: ["count"] }]);
});
