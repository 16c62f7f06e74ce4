import { expect, test } from "vitest";
import { gate } from "../support/agents";
import { card, cards, start } from "../support/board";

const config = {
  endpoints: { e: { url: "http://127.0.0.1:1" } },
  profiles: { p: { model: "e/m", attempts: 1, workers: 1 } },
};
const agents = (count) => cards("c", count, { profile: "p" });

async function failThree(swarm) {
  for (const key of ["c1", "c2", "c3"]) await swarm.fail(key, `Request req_${key} was refused.`);
}

test("three cards failing alike rest their profile, across a restart, until a person wakes it", async () => {
  const swarm = await start(
    { cards: [...agents(6), card("below", { after: "c6", estimate: 0 }), card("other", { attempts: 2 })] },
    config,
  );
  await failThree(swarm);
  await swarm.board.restart();
  await swarm.finish("other");
  expect(swarm.running()).toEqual([]);
  expect(await swarm.status()).toBe("needs_you");
  for (const key of ["c4", "below"])
    expect(await swarm.waitingOn(key)).toMatchObject({ kind: "profile", profile: "p" });
  expect((await swarm.board.api.listNeeds()).needs[0]).toMatchObject({ kind: "profile", title: "p", holdsUp: 4 });

  await swarm.board.api.wakeProfile({ name: "p" });
  expect(swarm.running()).toEqual(["c4"]);
});

test("a retry wakes the profile too", async () => {
  const swarm = await start({ cards: agents(4) }, config);
  await failThree(swarm);
  await swarm.do("retryCard", "c2");
  expect(swarm.running()).toEqual(["c2"]);
});

test("failures that differ, or that a success comes between, rest nothing", async () => {
  const swarm = await start({ cards: agents(7) }, config);
  for (const [key, error] of [
    ["c1", "no disk"],
    ["c2", "no key"],
    ["c3", "no key"],
  ])
    await swarm.fail(key, error);
  await swarm.finish("c4");
  for (const key of ["c5", "c6"]) await swarm.fail(key, "no key");
  expect(swarm.running()).toEqual(["c7"]);
});

test("time spent waiting counts against neither the timeout nor the stall limit", async () => {
  const swarm = await start({ cards: [card("a", { profile: "p", timeout: 60 })] }, config);
  const endpoint = gate();
  await swarm.board.pass(50);
  const waited = swarm.job("a").whileWaiting("endpoint_limit", "Waiting for the endpoint", endpoint.before()());
  await swarm.board.pass(7200);
  expect((await swarm.card("a")).activity).toBe("Waiting for the endpoint");
  endpoint.open();
  await waited;
  await swarm.board.pass(9);
  expect(swarm.running()).toEqual(["a"]);
  await swarm.board.pass(1);
  expect((await swarm.card("a")).error).toContain("timed out");
});

test("a permission blocks its card, and the same run goes on once it is given", async () => {
  const swarm = await start({ cards: agents(1) }, config);
  const asked = swarm.job("c1").askPermission("Run: npm publish");
  await swarm.board.settle();
  expect(await swarm.status()).toBe("needs_you");
  expect(await swarm.waitingOn("c1")).toEqual({ kind: "permission", text: "Run: npm publish" });
  await expect(swarm.do("permitCard", "c1", { allow: true, action: "Run: ls" })).rejects.toThrow("something else");

  await swarm.do("permitCard", "c1", { allow: true });
  expect(await asked).toBe(true);
  expect(await swarm.status()).toBe("running");
  expect(swarm.started()).toEqual(["c1"]);
});

test("a permission that nobody answers frees its worker, and a later run is told the answer", async () => {
  const swarm = await start({ cards: agents(2) }, config);
  const asked = swarm.job("c1").askPermission("Run: rm -rf build");
  await swarm.board.settle();
  await swarm.board.pass(600);
  expect(await asked).toBe(false);
  await swarm.finish("c2");

  await swarm.do("permitCard", "c1", { allow: true });
  const job = swarm.job("c1");
  expect([job.run.attempt, job.earlier.length, job.briefing.feedback]).toEqual([
    1,
    1,
    [expect.stringContaining("given")],
  ]);
  expect(await job.askPermission("Run: rm -rf build")).toBe(true);
});
