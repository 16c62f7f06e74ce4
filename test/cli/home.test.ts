import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { card } from "../support/board";
import { eventually, living, newUser, serve, until } from "../support/server";

const held = { cards: [card("a", { run: `echo >> started; ${until("go")}`, attempts: 2 })] };

test("several runs at once share one host, get their own results, and the host then leaves", async () => {
  const user = newUser();
  const runs = ["one", "two", "three"].map((title) => user.run({ title, ...held }, "--json"));
  await user.lines("started", 3);
  const { pid } = user.holder();
  user.write("go");
  const ends = await Promise.all(runs.map(({ ended }) => ended));
  expect(ends.map(({ code, stdout }) => `${code} ${JSON.parse(stdout).title}`)).toEqual(["0 one", "0 two", "0 three"]);
  await eventually(() => living([pid])).toEqual([]);
  expect(user.holder()).toBeUndefined();
});

test("--detach returns at once, and the host stays to finish the swarm", async () => {
  const user = newUser();
  const plan = { cards: [...held.cards, card("b", { run: "echo > finished", after: "a" })] };
  const { code, stdout } = await user.run(plan, "--detach", "--json").ended;
  expect([code, JSON.parse(stdout).status]).toEqual([0, "running"]);
  user.write("go");
  await user.lines("finished");
  await eventually(() => user.holder()).toBeUndefined();
});

test("the host gives way to `muster serve` once its live run ends, and the waiting command follows", async () => {
  const user = newUser();
  const run = user.run(
    { cards: [...held.cards, card("b", { run: `${until("served")}; echo $MUSTER_URL`, after: "a", attempts: 2 })] },
    "--json",
  );
  await user.lines("started");
  const serving = user.serve();
  await eventually(() => user.commands.at(-1).stderr).toContain("Taking over from the background host");
  user.write("go");
  const { url } = await serving;
  user.write("served");
  const { code, stdout } = await run.ended;
  expect([code, JSON.parse(stdout).cards[1].handoff.summary]).toEqual([0, url]);
  expect(await user.lines("started")).toHaveLength(1);
});

test("a run outlasts the killing of its server", async () => {
  const server = await serve();
  const run = server.user.run(held);
  await eventually(() => run.stderr).toContain("started");
  await server.kill();
  server.user.write("go");
  expect(await run.ended).toMatchObject({ code: 0, stderr: expect.stringContaining("interrupted") });
});

test("a second server on the home, a busy port, a home that is a file and a faulty config are each explained", async () => {
  const { user, url } = await serve();
  await expect(user.serve()).rejects.toThrow(`already serving this home at ${url}`);
  const other = newUser();
  const { port } = new URL(url);
  await expect(other.serve(["--port", port])).rejects.toThrow(
    `port ${port}: it is in use. Choose another with --port.`,
  );
  const misplaced = other.muster(["serve", "--port", "0"], { env: { MUSTER_HOME: other.home.config } });
  expect((await misplaced.ended).stderr).toContain("Set MUSTER_HOME to another directory");
  writeFileSync(other.home.config, "limits:\n  workers: none\n");
  expect(await other.run(held).ended).toMatchObject({ code: 2, stderr: expect.stringContaining("config.yaml:2") });
});

test("a new home gets the sample swarm once, and not under --no-open", async () => {
  const user = newUser({ limits: { workers: 1 } });
  for (const [args, swarms] of [
    [["--no-open"], 0],
    [[], 1],
    [[], 1],
  ]) {
    const server = await user.serve(args);
    expect((await server.api.listSwarms({})).swarms).toHaveLength(swarms);
    await server.kill("SIGTERM");
  }
});
