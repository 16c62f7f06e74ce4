import { describe, expect, test } from "vitest";
import { MESSAGING } from "../../lib/board/message";
import { faultsOf } from "../support/plans";
import { eventually } from "../support/server";
import { FORBIDDEN } from "../support/tokens";
import { claimable, hybrid } from "./support";

const keys = (count) => Array.from({ length: count }, (_, index) => `p${index}`);
const refusal = (code, words) => ({ code, message: expect.stringContaining(words) });

async function sendRounds(sender, to) {
  for (let round = 0; round < MESSAGING.roundsPerPair; round++)
    await sender.sendMessage({ to, text: `Round ${round}` });
}

describe("a message", () => {
  test("is queued, then delivered once, and is undeliverable if its recipient ends without it", async () => {
    const board = await claimable(hybrid("a", "b"));
    const [a, b] = [await board.next(), await board.next()];
    expect((await a.sendMessage({ to: "b", text: "One." })).message.state).toBe("queued");
    expect((await b.readMessages({})).received).toMatchObject([{ from: "a", text: "One.", wantsReply: false }]);
    expect((await b.readMessages({})).received).toEqual([]);
    expect((await b.readMessages({ all: true })).received).toHaveLength(1);

    await a.sendMessage({ to: "b", text: "Two." });
    await b.finish();
    expect((await a.sendMessage({ to: "b", text: "Three." })).text).toContain("Undeliverable");
    expect(await board.states()).toEqual(["delivered", "undeliverable", "undeliverable"]);
    expect((await board.card("b")).messages).toHaveLength(3);
    expect((await board.api.getReport({ id: board.swarm.id })).measures.messages).toBe(3);
  });

  test("outlasts a restart, and is in the briefing of a card that had not started", async () => {
    const board = await claimable(hybrid("a", { key: "b", after: "a" }));
    const a = await board.next();
    await a.sendMessage({ to: "b", text: "Use UTC." });
    await a.finish();
    await board.restart();
    expect(await board.states()).toEqual(["queued"]);
    const b = await board.next();
    expect([b.briefing.messages, b.briefing.feedback]).toMatchObject([[{ from: "a", text: "Use UTC." }], []]);
    await eventually(board.states).toEqual(["delivered"]);
    expect((await b.readMessages({})).received).toEqual([]);
  });

  test("that was undeliverable reaches a recipient that is retried", async () => {
    const board = await claimable(hybrid("a", "b"));
    const a = await board.next();
    await board.api.cancelCard({ id: board.idOf("b") });
    await a.sendMessage({ to: "b", text: "Late." });
    await board.api.retryCard({ id: board.idOf("b") });
    expect((await board.next()).briefing.messages).toMatchObject([{ text: "Late." }]);
  });

  test("carries a copy of a file in the workspace, which only its two cards and people can download", async () => {
    const board = await claimable(hybrid("a", "b", "c"));
    const [a, b, c] = [await board.next(), await board.next(), await board.next()];
    board.write("schema.sql", "as sent");
    const { message } = await a.sendMessage({ to: "b", text: "The schema.", artifact: "schema.sql" });
    board.write("schema.sql", "changed since");
    const download = (api, key) => api.downloadMessageArtifact({ id: board.idOf(key), message: message.id });
    for (const api of [board.api, a, b]) expect(await (await download(api, "b")).text()).toBe("as sent");
    await expect(download(c, "b")).rejects.toMatchObject({ code: "not_found" });

    for (const artifact of ["absent.txt", board.home.config]) {
      const sending = a.sendMessage({ to: "b", text: "Another.", artifact });
      await expect(sending).rejects.toMatchObject(refusal("bad_input", "Name only files in the workspace"));
    }
    expect(await board.states()).toHaveLength(1);
  });

  test("is sent once for each idempotency key, even if it was the last that its sender may send", async () => {
    const board = await claimable(hybrid("a", "b"));
    const a = await board.next();
    board.write("draft.txt", "as sent");
    const letter = (round) => ({ to: "b", text: "Draft.", artifact: "draft.txt", idempotencyKey: `round-${round}` });
    const [one, twin] = await Promise.all([a.sendMessage(letter(0)), a.sendMessage(letter(0))]);
    expect(twin.message).toEqual(one.message);
    for (let round = 1; round < MESSAGING.roundsPerPair; round++) await a.sendMessage(letter(round));
    expect((await a.sendMessage(letter(0))).message).toEqual(one.message);
    expect(await board.states()).toHaveLength(MESSAGING.roundsPerPair);
    const other = a.sendMessage({ ...letter(0), text: "Other." });
    await expect(other).rejects.toMatchObject(refusal("wrong_state", "used for another request"));
  });

  test("is listed a page at a time", async () => {
    const board = await claimable(hybrid("a", "b"));
    await sendRounds(await board.next(), "b");
    const first = await board.api.listMessages({ id: board.swarm.id, limit: 7 });
    const second = await board.api.listMessages({ id: board.swarm.id, limit: 7, cursor: first.next });
    expect([second.messages.map(({ text }) => text), second.next]).toEqual([["Round 7", "Round 8", "Round 9"], null]);
  });
});

describe("a recipient", () => {
  test("is named by key, and a typo is corrected", async () => {
    const a = await (await claimable(hybrid("a", "parser"))).next();
    const sendTo = (to) => expect(a.sendMessage({ to, text: "Hello." })).rejects;
    await sendTo("parsr").toMatchObject(refusal("bad_input", 'Did you mean "parser"'));
    await sendTo("a").toMatchObject(refusal("bad_input", "cannot message itself"));
  });

  test("must be on the sender's `peers` list, if it has one", async () => {
    const a = await (await claimable(hybrid({ key: "a", peers: ["b"] }, "b", "c"))).next();
    expect((await a.listPeers({})).peers.map(({ name }) => name)).toEqual(["b"]);
    expect((await a.sendMessage({ to: "b", text: "Hello." })).message.to.key).toBe("b");
    const sending = a.sendMessage({ to: "c", text: "Hello." });
    await expect(sending).rejects.toMatchObject(refusal("forbidden", "It may message b"));
  });

  test("is never in another swarm", async () => {
    const board = await claimable(hybrid("a"));
    const a = await board.next();
    const [stranger] = (await board.start(hybrid("b"))).cards;
    await expect(a.sendMessage({ to: stranger.id, text: "Hello." })).rejects.toMatchObject({ code: "bad_input" });
  });

  test("that a `peers` list names wrongly is refused with the plan", () => {
    const cards = "cards:\n  - { key: api, run: x, peers: [api, uii] }\n  - { key: ui, run: x }\n";
    expect(faultsOf(`topology: hybrid\n${cards}`)).toEqual([
      expect.stringMatching(/plan.yaml:3 .*its own peer/),
      expect.stringMatching(/plan.yaml:3 .*Did you mean "ui"/),
    ]);
    expect(faultsOf(cards)).toEqual([expect.stringContaining('"topology: hybrid"')]);
  });
});

describe("there is a bound", () => {
  test("on a message's size", async () => {
    const a = await (await claimable(hybrid("a", "b"))).next();
    const send = (text) => a.sendMessage({ to: "b", text });
    expect((await send("x".repeat(MESSAGING.characters))).message.state).toBe("queued");
    await expect(send("x".repeat(MESSAGING.characters + 1))).rejects.toThrow(
      `at most ${MESSAGING.characters} characters`,
    );
    await expect(send(" ")).rejects.toThrow("must not be empty");
  });

  test("on the rounds between two cards, which holds for sends made at once and is on record once", async () => {
    const board = await claimable(hybrid("a", "b"));
    const a = await board.next();
    const sends = keys(MESSAGING.roundsPerPair + 3).map((text) => a.sendMessage({ to: "b", text }));
    const refused = (await Promise.allSettled(sends)).flatMap(({ reason }) => reason ?? []);
    expect(refused).toMatchObject(Array(3).fill(refusal("too_large", "as many rounds")));
    expect((await board.api.listEvents({ type: "message.refused" })).events).toHaveLength(1);
  });

  test("on what one card sends, which only a retry starts again", async () => {
    const peers = keys(MESSAGING.sentPerCard / MESSAGING.roundsPerPair);
    const board = await claimable(hybrid({ key: "a", priority: 1, attempts: 2 }, "last", ...peers));
    const first = await board.next();
    for (const peer of peers) await sendRounds(first, peer);
    await first.failRun({ id: first.run.id, error: "No." });
    await eventually(async () => (await board.card("a")).waitingOn.kind).toBe("claim");
    const second = await board.next();
    const letter = { to: "last", text: "One more." };
    await expect(second.sendMessage(letter)).rejects.toMatchObject(
      refusal("too_large", `${MESSAGING.sentPerCard} messages`),
    );
    await second.failRun({ id: second.run.id, error: "Still no." });
    await board.api.retryCard({ id: board.idOf("a") });
    expect((await (await board.next()).sendMessage(letter)).message.state).toBe("queued");
  });

  test("on what one card is sent", async () => {
    const senders = keys(MESSAGING.receivedPerCard / MESSAGING.roundsPerPair + 1);
    const board = await claimable(hybrid(...senders, { key: "hub", after: senders }), { limits: { workers: 20 } });
    for (const _ of senders.slice(1)) await sendRounds(await board.next(), "hub");
    const sending = (await board.next()).sendMessage({ to: "hub", text: "One more." });
    await expect(sending).rejects.toMatchObject(refusal("too_large", `${MESSAGING.receivedPerCard} messages`));
  });
});

test("in a centralized swarm, every route refuses and says what to change", async () => {
  const board = await claimable({ ...hybrid("a", "b"), topology: "centralized" });
  const [a, { id }] = [await board.next(), board.swarm];
  const calls = [
    a.sendMessage({ to: "b", text: "Hello." }),
    a.readMessages({}),
    a.listPeers({}),
    a.listNotes({ id }),
    a.addNote({ id, text: "A note." }),
    board.api.addNote({ id, text: "A note." }),
  ];
  const reasons = (await Promise.allSettled(calls)).map(({ reason }) => reason);
  expect(reasons).toMatchObject(calls.map(() => refusal("forbidden", "topology: hybrid")));
});

test("only a card's worker speaks for it: not its reviewer, a person, or a run that has ended", async () => {
  const board = await claimable(hybrid({ key: "a", review: "agent" }, { key: "b", after: "a" }));
  const letter = { to: "b", text: "Hello." };
  const worker = await board.next();
  await worker.sendMessage(letter);
  await worker.finish();
  const reviewer = await board.next();
  await expect(reviewer.sendMessage(letter)).rejects.toMatchObject(refusal("forbidden", "Give your verdict"));
  expect((await reviewer.getCard({ id: board.idOf("a") })).messages).toEqual([]);
  await expect(board.api.sendMessage(letter)).rejects.toMatchObject(FORBIDDEN);
  await expect(worker.sendMessage(letter)).rejects.toMatchObject({ code: "unauthenticated" });
});

test.each([
  ["ends in several cards", hybrid("a", "b"), 1],
  ["ends in one card that comes after the rest", hybrid("a", "b", { key: "verify", after: ["a", "b"] }), 0],
  ["is centralized", { ...hybrid("a", "b"), topology: "centralized" }, 0],
])("the warning that nothing verifies the whole, for a swarm that %s", async (_, plan, warnings) => {
  const { swarm } = await claimable(plan);
  expect(swarm.warnings.filter((warning) => /verif/.test(warning))).toHaveLength(warnings);
});
