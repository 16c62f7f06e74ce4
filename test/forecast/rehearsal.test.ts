import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { say, sayJson } from "../cli/say";
import { CHECK, coding, serveOnRepository } from "../support/doubts";
import { eventually, until } from "../support/server";

const total = (results) => results.reduce((sum, { seconds }) => sum + seconds, 0);

test("--rehearse runs the setup and the checks, stores nothing, and adds their times to each card that runs them", async () => {
  const { server, user, repo, planOf } = await serveOnRepository();
  const cards = [
    ...["a", "b", "c"].map((key) => coding(key, "true", { check: `test -e done.txt`, estimate: 10 })),
    coding("d", "true"),
  ];
  const file = user.write("plan.yaml", planOf(cards, { setup: "true", check: CHECK }));
  const { rehearsal, workSeconds } = await sayJson(user, "plan", file, "--rehearse");
  const measured = { seconds: expect.any(Number), peakBytes: expect.any(Number) };
  expect(rehearsal).toMatchObject([
    { command: "true", passed: true, ...measured },
    { command: CHECK, passed: true },
    { command: "test -e done.txt", passed: false, holds: false },
  ]);
  expect(workSeconds).toBeCloseTo(90 + 4 * total(rehearsal.slice(0, 2)) + 3 * rehearsal[2].seconds);
  expect((await server.api.listSwarms({})).swarms).toEqual([]);
  await eventually(() => readdirSync(join(user.home.root, "checkouts"))).toEqual([".gitignore"]);
  expect([repo.branches(), repo.worktrees()]).toEqual([["main"], 1]);
  expect(await sayJson(user, "plan", file)).not.toHaveProperty("rehearsal");
});

test("it exits 1 with the output if the swarm would be held, and is the owner's alone", async () => {
  const { server, user, planOf } = await serveOnRepository();
  const file = user.write("plan.yaml", planOf([coding("a", "true")], { setup: "echo $((400 + 4)); false" }));
  expect(await say(user, "plan", file, "--rehearse")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ Setup.*404/s),
  });
  const { token } = await server.api.createToken({ name: "outsider", role: "agent" });
  const asked = createClient({ url: server.url, token }).forecastPlan({
    plan: { cards: [coding("a", "true")] },
    rehearse: true,
  });
  await expect(asked).rejects.toThrow("Only the owner");
});

test("a swarm's forecast has the rehearsed times, except for a card whose history has them", async () => {
  const { server, user, planOf } = await serveOnRepository();
  const known = { key: "known", run: "touch known.txt" };
  await server.run(planOf([known], { check: CHECK }));
  const phases = [{ approve: true, cards: [known, coding("new", "true", { estimate: 10 })] }];
  const plan = planOf(undefined, { setup: until("~/go"), check: CHECK, phases });
  const { id } = await server.start(plan);
  const lengths = async () => {
    const { schedule } = await server.api.getForecast({ id });
    return Object.fromEntries(schedule.map(({ key, start, end }) => [key, end - start]));
  };
  const before = await lengths();
  expect(before.new).toBe(10);
  writeFileSync(join(user.root, "go"), "");
  await eventually(async () => (await server.api.getSwarm({ id })).rehearsal.status).toBe("passed");
  const { results } = (await server.api.getSwarm({ id })).rehearsal;
  expect(await lengths()).toEqual({ known: before.known, new: expect.closeTo(10 + total(results)) });
});

test("a swarm is forecast while its final check is due", async () => {
  const { server, planOf } = await serveOnRepository();
  const cards = [coding("a", "touch a.txt", { check: "true" }), coding("b", until("~/go"), { after: "a" })];
  const { id } = await server.start(planOf(cards));
  await eventually(async () => (await server.api.getSwarm({ id })).cards[1].status).toBe("running");
  expect(await server.api.getForecast({ id })).toMatchObject({ cards: 1, criticalPath: ["b"] });
});
