import { describe, expect, test } from "vitest";
import { handoffOf } from "../../lib/board/handoff";
import { withAgent } from "../support/agents";
import { card, cards, start } from "../support/board";
import { call, complete } from "../support/model-server";

describe("by a person", () => {
  test("holds the card and what follows it until approval", async () => {
    const swarm = await start({ cards: [card("a", { review: true }), card("b", { after: "a" })] });
    await swarm.finish("a");
    expect(await swarm.card("a")).toMatchObject({ status: "review", handoff: { summary: "result of a" } });
    expect([await swarm.status(), swarm.running()]).toEqual(["needs_you", []]);
    expect((await swarm.board.api.listNeeds()).needs).toMatchObject([{ kind: "review", holdsUp: 1 }]);
    await swarm.board.restart();
    expect(await swarm.do("approveCard", "a")).toMatchObject({ status: "done", verifiedBy: ["review"] });
    expect(swarm.running()).toEqual(["b"]);
  });

  test("refuses to mark the card done, which would lose its handoff", async () => {
    const swarm = await start({ cards: [card("a", { review: true })] });
    await swarm.finish("a");
    await expect(swarm.do("markCardDone", "a")).rejects.toThrow("Approve it");
    expect(await swarm.card("a")).toMatchObject({ status: "review", handoff: { summary: "result of a" } });
    await swarm.do("cancelCard", "a");
    expect(await swarm.do("markCardDone", "a")).toMatchObject({ status: "done", handoff: { summary: "result of a" } });
  });

  test("sends feedback to the next run, uses no attempt, and refuses a verdict on the older work", async () => {
    const swarm = await start({ cards: [card("a", { review: true })] });
    const { id: run } = swarm.job("a").run;
    await swarm.finish("a");
    await swarm.do("requestChanges", "a", { text: "Shorter.", run });
    expect(swarm.job("a").briefing).toMatchObject({ feedback: ["Shorter."], previous: { summary: "result of a" } });
    await expect(swarm.do("approveCard", "a")).rejects.toThrow("is running");
    await swarm.finish("a");
    await expect(swarm.do("approveCard", "a", { run })).rejects.toThrow("has been redone");
    expect(await swarm.card("a")).toMatchObject({ status: "review", attempts: 1, rounds: 1 });
  });

  test("at the limit on reviews, starts no new card that needs one, but starts rework and other cards", async () => {
    const plan = { workers: 1, cards: [...cards("r", 6, { review: true }), card("plain")] };
    const swarm = await start(plan, { limits: { workers: 8, reviews: 4 } });
    await swarm.finishAll();
    expect(swarm.started()).toEqual(["r1", "r2", "r3", "r4", "plain"]);
    expect([await swarm.status(), (await swarm.waitingOn("r5")).kind]).toEqual(["needs_you", "reviews"]);
    await swarm.do("approveCard", "r1");
    await swarm.finish("r5");
    expect(swarm.running()).toEqual([]);
    await swarm.board.configure({ limits: { reviews: 1 } });
    await swarm.do("requestChanges", "r2", { text: "Again." });
    await swarm.finish("r2");
    await swarm.board.configure({});
    expect(swarm.running()).toEqual(["r6"]);
  });
});

describe("by a profile", () => {
  const config = { profiles: { critic: { command: "true", workers: 1, attempts: 2 } } };
  const verdict = (word, summary) => ({
    kind: "handed_off",
    handoff: { ...handoffOf(summary), data: { verdict: word } },
  });

  test("counts against the reviewer's own limit", async () => {
    const swarm = await start({ cards: cards("c", 2, { review: "critic" }) }, config);
    await swarm.finish("c1", "c2");
    expect(swarm.running()).toEqual(["c1"]);
    expect(swarm.job("c1").briefing).toMatchObject({ review: true, inputs: [{ from: "c1", summary: "result of c1" }] });
    await swarm.end("c1", verdict("approve", "Good."));
    expect(await swarm.card("c1")).toMatchObject({ status: "done", handoff: { summary: "result of c1" } });
    expect(swarm.running()).toEqual(["c2"]);
  });

  test("that bounces for ever reaches a bound and asks a person", async () => {
    const swarm = await start({ cards: [card("a", { review: "critic", rounds: 2 })] }, config);
    for (let round = 0; round < 3; round++) {
      await swarm.finish("a");
      await swarm.end("a", verdict("request_changes", "Not yet."));
    }
    expect([await swarm.status(), swarm.running()]).toEqual(["needs_you", []]);
    expect((await swarm.waitingOn("a")).text).toBe('After 2 rounds, "critic" still asks for changes: Not yet.');
    expect((await swarm.do("approveCard", "a")).status).toBe("done");
  });

  test("that gives no verdict approves nothing, costs the worker nothing, and ends with a person", async () => {
    const swarm = await start({ cards: [card("a", { review: "critic" })] }, config);
    await swarm.finish("a");
    await swarm.end("a", { kind: "handed_off", handoff: handoffOf("Looks good, approved!") });
    await swarm.board.pass(1);
    await swarm.fail("a", "crashed");
    expect(await swarm.card("a")).toMatchObject({ status: "review", attempts: 1, verifiedBy: [] });
    expect((await swarm.waitingOn("a")).text).toBe('"critic" could not review it: crashed');
  });

  test("that is an agent gives its verdict through a tool, and its feedback reaches the worker", async () => {
    const script = ({ card, briefing }) => {
      if (!card.startsWith("Review")) return complete(briefing.includes("Add a source.") ? "With a source." : "Bare.");
      const good = briefing.includes("With a source.");
      return complete(good ? "Fine." : "Add a source.", { verdict: good ? "approve" : "request_changes" });
    };
    const board = await withAgent(script, { profiles: { critic: { model: "local/m" } } });
    const { handoff, runs } = await board.runCard({ review: "critic" });
    expect(handoff.summary).toBe("With a source.");
    expect(runs.map(({ purpose, outcome }) => `${purpose} ${outcome}`)).toEqual([
      "work handed_off",
      "review changes_requested",
      "work handed_off",
      "review handed_off",
    ]);
  });
});

test("a verifier can fail its card outright, and then nothing after it starts", async () => {
  const board = await withAgent(() => ({ calls: [call("fail", { reason: "The claims are false." })] }));
  const result = await board.run({ phases: [{ cards: [{ prompt: "Verify." }] }, { cards: [{ run: "true" }] }] });
  expect(result.cards).toMatchObject([
    { status: "failed", attempts: 1 },
    { status: "queued", attempts: 0 },
  ]);
});

test("marking a card done while it waits for a reviewing agent keeps its handoff, unverified", async () => {
  const config = { profiles: { critic: { command: "review" } } };
  const swarm = await start({ cards: [card("a", { review: "critic" })] }, config);
  await swarm.finish("a");
  await swarm.end("a", { kind: "deferred", reason: "Busy." });
  const done = await swarm.do("markCardDone", "a");
  expect(done).toMatchObject({ status: "done", verifiedBy: [], handoff: { summary: "result of a" } });
});
