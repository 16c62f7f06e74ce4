import { expect, test } from "vitest";
import { serveHere } from "../support/agents";

test("a plan's key that can have no effect gets a warning", async () => {
  const { api, dir } = await serveHere({});
  const warningsOf = async (plan) => (await api.createSwarm({ plan, wait: 60 })).warnings;
  const card = { key: "a", run: "true" };
  expect(await warningsOf({ workspace: "scratch", cards: [card] })).toEqual([]);
  expect(await warningsOf({ dir, workspace: "scratch", cards: [{ ...card, budget: { usd: 1 } }] })).toEqual([
    expect.stringContaining('"dir" has no effect'),
    expect.stringContaining('"budget" has no effect on a.'),
  ]);
});
