import { expect, test } from "vitest";
import { card, start } from "../support/board";

/* Rare orders of events, each of which could leave a swarm standing still with nothing to say why. */

const CONFIG = { profiles: { any: { command: "true" } } };
const ORDER = { mode: "parallel", tasks: [{ key: "child", prompt: "Help.", profile: "any", path: [] }] };

async function delegateAndWait(swarm, key) {
  const { children } = swarm.job(key);
  await children.add(ORDER);
  const waited = children.waitFor();
  await swarm.board.settle();
  return { waited };
}

test("a draft at the end of a finished sequence does not hold up a card that is added after it", async () => {
  const swarm = await start({ phases: [{ mode: "sequential", cards: [card("first")] }] });
  await swarm.finish("first");
  await swarm.add(card("sketch"), { draft: true });
  await swarm.add(card("last"));
  expect(swarm.running()).toEqual(["last"]);
});

test("a parent whose files went to a card that awaits review says so, and its swarm asks for a person", async () => {
  const owns = ["notes.md"];
  const cards = [card("parent", { owns, priority: 1 }), card("other", { owns, review: true })];
  const swarm = await start({ cards }, CONFIG);
  const { waited } = await delegateAndWait(swarm, "parent");
  await swarm.finish("other", "child");
  expect(await swarm.status()).toBe("needs_you");
  expect((await swarm.waitingOn("parent")).text).toBe("Waiting for other, which owns some of the same files.");

  await swarm.do("approveCard", "other");
  await waited;
  await swarm.finish("parent");
  expect(await swarm.status()).toBe("done");
});

test("a card that is retried behind a parent whose child asks a question leaves its swarm asking", async () => {
  const phase = { mode: "sequential", onFailure: "continue", cards: [card("first"), card("parent")] };
  const swarm = await start({ phases: [phase] }, CONFIG);
  await swarm.fail("first");
  await delegateAndWait(swarm, "parent");
  await swarm.end("child", { kind: "blocked", on: "answer", question: "Which?" });
  await swarm.do("retryCard", "first");
  expect(await swarm.status()).toBe("needs_you");
});

test("a gate that is added to a finished swarm asks for approval, with or without a restart", async () => {
  const swarm = await start({ cards: [card("only")] });
  await swarm.finish("only");
  await swarm.do("addPhase", undefined, { name: "More", approve: true });
  expect(await swarm.status()).toBe("needs_you");
  await swarm.board.restart();
  expect((await swarm.result()).phases.map(({ status }) => status)).toEqual(["done", "needs_you"]);
});
