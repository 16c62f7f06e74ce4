import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { until } from "../support/server";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";

test("a caller with nowhere to receive results gets them in the same call, in the order asked", async () => {
  const { api } = await (await boardWithTokens()).as("agent");
  const tasks = [job("a"), job("b", { profile: "fail" }), job("c", { after: "b" }), job("d")];
  const { status, text, results } = await api.delegate({ tasks });
  expect([status, text]).toEqual(["failed", "Finished, with 2 of 4 tasks done."]);
  expect(results.map(({ summary }) => summary)).toEqual([
    "a is done",
    "The command exited with code 1.",
    "",
    "d is done",
  ]);
  expect(results[2].waitingOn.text).toContain("b failed");
});

test("an empty batch is refused as empty", async () => {
  const { api } = await boardWithTokens();
  await expect(api.delegate({ tasks: [] })).rejects.toThrow('"tasks" must have at least one task.');
});

test("a wait that ends first gives a handle, which works after a restart", async () => {
  const board = await boardWithTokens({
    profiles: { slow: { command: `${until('"$HOME/go"')}; echo late`, attempts: 2 } },
  });
  const { id, status, text } = await board.api.delegate({ tasks: [{ prompt: "Go." }], profile: "slow", wait: 0.1 });
  expect([status, text]).toEqual(["running", expect.stringMatching(/^Still running/)]);
  await board.restart();
  writeFileSync(join(board.dir, "go"), "");
  expect(await board.api.getDelegation({ id, wait: 60 })).toMatchObject({
    status: "done",
    results: [{ summary: "late" }],
  });
});

test("a narrowed token is offered, and may use, only its own profiles", async () => {
  const board = await boardWithTokens();
  const { api } = await board.as("agent", { profiles: ["echo"] });
  expect((await api.describeDelegation({})).description).toMatch(/Profiles:\n- echo$/);
  await expect(api.delegate({ tasks: [job("a", { profile: "fail" })] })).rejects.toThrow("Choose from echo.");
  await expect((await board.as("reviewer")).api.delegate({ tasks: [job("a")] })).rejects.toMatchObject(FORBIDDEN);
});

test("the cards of a narrowed token's swarm delegate only to its profiles", async () => {
  const board = await boardWithTokens({ profiles: { remote: { external: true } } });
  const { api } = await board.as("agent", { profiles: ["remote", "echo"] });
  await api.createCard({ card: job("lead", { profile: "remote" }) });
  const { run } = await api.claim({ profile: "remote", wait: 60 });
  const card = createClient({ url: board.server.url, token: run.token });
  expect((await card.describeDelegation({})).description).not.toContain("- fail");
  await expect(card.delegate({ tasks: [job("a", { profile: "fail" })] })).rejects.toThrow(
    "Choose from echo and remote.",
  );
  expect((await card.delegate({ tasks: [job("a")] })).status).toBe("done");
});

test("an agent's token cannot keep adding cards to a swarm", async () => {
  const { api } = await (await boardWithTokens({ delegation: { maxCards: 1 } })).as("agent");
  const { id } = await api.createSwarm({ plan: { cards: [job("a")] } });
  await api.addCard({ id, card: job("b") });
  await expect(api.addCard({ id, card: job("c") })).rejects.toThrow("limit of 1");
});
