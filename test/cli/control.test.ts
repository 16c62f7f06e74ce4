import { expect, test } from "vitest";
import { card } from "../support/board";
import { newUser, serve, until } from "../support/server";
import { say, sayJson } from "./say";

test("approve opens the gate that waits, and a later one only by name, with no server up", async () => {
  const user = newUser();
  const gated = (name) => ({ name, approve: true, cards: [card(name, { run: until("go") })] });
  const stopped = await user.run({ title: "Ship", phases: [gated("Build"), gated("Release")] }, "--json").ended;
  const { id, phases } = JSON.parse(stopped.stdout);
  expect(stopped.stderr).toContain(`muster approve ${phases[0].id}`);
  expect((await say(user, "approve", id)).stdout).toBe('Approved the phase "Build" of "Ship".\n');
  expect(await say(user, "approve", id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('To approve "Release" early'),
  });
  expect((await say(user, "approve", id, "Relase")).stderr).toContain('Did you mean "Release"?');
  expect((await say(user, "approve", phases[1].id.slice(0, 6))).stdout).toContain("It opens when its turn comes.");
  user.write("go");
  expect((await say(user, "watch", id)).code).toBe(0);
});

test("approving a card that waits behind a gate says how to open the gate", async () => {
  const server = await serve();
  const gated = (name) => ({ name, approve: true, cards: [card(name, { run: until("go") })] });
  const { phases } = await server.run({ phases: [gated("build"), gated("ship")] });
  const refusal = ({ id }) => ({ code: 2, stderr: expect.stringContaining(`muster approve ${id}`) });
  for (const key of ["build", "ship"]) expect(await say(server.user, "approve", key)).toMatchObject(refusal(phases[0]));
  await say(server.user, "approve", phases[0].id);
  expect(await say(server.user, "approve", "ship")).toMatchObject(refusal(phases[1]));
});

test("start with a timeout waits for a draft swarm or card", async () => {
  const server = await serve();
  const start = (name, ...more) => say(server.user, "start", name, "--timeout", ...more);
  const draft = async (run) => (await server.start({ cards: [card("a", { run })] }, { draft: true })).id;
  expect(await start(await draft("echo Hello"), "1m")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Hello"),
  });
  expect((await start(await draft(until("never")), "0.1s")).code).toBe(3);
  expect((await start(await draft(until("never")), "1m", "--detach")).stdout).toMatch(/^Started the swarm/);
  await say(server.user, "add", "--run", "echo Alone", "--key", "solo", "--draft");
  expect(await start("solo", "1m")).toMatchObject({ code: 0, stdout: "Alone\n" });
});

test("pause, resume, cancel and retry act on a swarm or on one card", async () => {
  const server = await serve();
  const { user } = server;
  const swarm = await server.start({ cards: ["a", "b"].map((key) => card(key, { run: until("go") })) });
  expect((await sayJson(user, "pause", swarm.id.slice(0, 6))).status).toBe("paused");
  expect(await say(user, "pause", swarm.id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("nothing to pause"),
  });
  expect((await sayJson(user, "resume", swarm.id)).status).toBe("running");
  expect(await sayJson(user, "cancel", "a")).toMatchObject({ key: "a", status: "cancelled" });
  expect((await say(user, "retry", "a")).stdout).toMatch(/^Retried a\./);
  expect((await say(user, "cancel", swarm.id)).stdout).toMatch(/^Cancelled the swarm .*: 2 cancelled\.\n$/);
  user.write("go");
  await say(user, "retry", swarm.id);
  expect((await server.settled(swarm)).status).toBe("done");
  expect(await say(user, "cancel", "zzzz")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No swarm or card "zzzz"'),
  });
});
