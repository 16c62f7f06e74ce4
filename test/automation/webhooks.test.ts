import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { standardHeaders } from "../../lib/features/webhooks/signature";
import { card, cards } from "../support/board";
import { eventually } from "../support/server";
import { automatedBoard, openReceiver } from "./support";

const asks = (question) => ({ kind: "blocked", on: "answer", question });

async function hooked(webhook = {}, config = {}, env = {}) {
  const receiver = await openReceiver();
  const webhooks = { team: { urlEnv: "HOOK", ...webhook } };
  const board = await automatedBoard({ webhooks, ...config }, { env: { HOOK: `${receiver.url}/hush`, ...env } });
  const deliveries = async () => (await board.api.listDeliveries()).deliveries.reverse();
  return Object.assign(board, {
    receiver,
    deliveries,
    said: async () => (await deliveries()).map(({ notice }) => notice.text),
    finishOne: async (more) => (await board.start({ title: "Job", cards: [card("a")], ...more })).finish("a"),
    async tried(tries) {
      await eventually(async () => (await deliveries()).at(-1).tries).toBe(tries);
      return (await deliveries()).at(-1);
    },
  });
}

test("the signature is that of the Standard Webhooks example", () => {
  const secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
  const headers = standardHeaders("msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330_000, '{"test": 2432232314}', secret);
  expect(headers["webhook-signature"]).toBe("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
});

test("a swarm that a cancelled card holds is not said to have failed", async () => {
  const board = await hooked();
  const swarm = await board.start({ title: "Audit", cards: cards("c", 2) });
  await swarm.do("cancelCard", "c2");
  await swarm.finish("c1");
  expect(await board.said()).toEqual(['The swarm "Audit" stopped short: 1 done, 1 cancelled.']);
});

test("a swarm that settles is announced, signed, with a sentence and a link", async () => {
  const board = await hooked({ secretEnv: "SECRET" }, { publicUrl: "https://board.example/" }, { SECRET: "sesame" });
  const swarm = await board.start({ title: "Audit", cards: cards("c", 2) });
  await swarm.finish("c1");
  await swarm.fail("c2", "It broke.\nBadly.");
  const [{ headers, body }] = await board.receiver.got(1);
  expect(JSON.parse(body)).toEqual({
    type: "swarm.failed",
    timestamp: "2030-01-01T00:00:00.000Z",
    data: {
      title: "Audit",
      text: 'The swarm "Audit" failed: 1 done, 1 failed. Card "true": It broke. Badly.',
      link: `https://board.example/swarm?id=${swarm.id}`,
      board: "default",
      swarmId: swarm.id,
      cardId: null,
    },
  });
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  expect(headers["webhook-signature"]).toBe(`v1,${createHmac("sha256", "sesame").update(signed).digest("base64")}`);
  expect(await board.tried(1)).toMatchObject({ id: headers["webhook-id"], state: "delivered" });
});

test("a webhook hears only of its occasions and its boards, and nothing from before it was named", async () => {
  const board = await hooked({}, { webhooks: {} });
  await board.api.createBoard({ name: "ops" });
  await board.finishOne({ title: "Before", board: "ops" });
  await board.configure({ webhooks: { team: { urlEnv: "HOOK", on: "done", boards: "ops" } } });
  await board.finishOne({ title: "Elsewhere" });
  await (await board.start({ board: "ops", cards: [card("a")] })).do("cancelSwarm");
  await board.finishOne({ title: "Wanted", board: "ops" });
  expect(await board.said()).toEqual(['The swarm "Wanted" is done: 1 done.']);
});

test("many cards that ask while others run make few messages, and no need is told twice", async () => {
  const board = await hooked({}, { limits: { workers: 20 } });
  const swarm = await board.start({
    title: "Job",
    cards: cards("c", 12, { attempts: 2 }).map((each) => ({ ...each, title: each.key })),
  });
  for (let index = 1; index <= 10; index++) await swarm.end(`c${index}`, asks(`Question ${index}?`));
  expect(await board.said()).toEqual(['The swarm "Job" needs you. Card "c1": Question 1?']);
  expect((await board.deliveries())[0].notice.path).toBe(`/swarm?id=${swarm.id}&card=${swarm.idOf("c1")}`);
  await board.outage();
  await board.pass(300);
  await swarm.finishAll();
  expect(await swarm.status()).toBe("needs_you");
  await swarm.do("answerCard", "c1", { text: "Yes." });
  await swarm.end("c1", asks("Sure?"));
  expect((await board.said()).slice(1)).toEqual([
    'The swarm "Job" needs you. Card "c2": Question 2? (And 8 more things.)',
    'The swarm "Job" needs you. Card "c1": Sure?',
  ]);
});

test.each([true, false])("a gate is announced once, as soon as it is due (barrier: %s)", async (barrier) => {
  const board = await hooked();
  const phases = [{ cards: [card("a")] }, { name: "Ship", approve: true, barrier, cards: [card("b")] }];
  const swarm = await board.start({ title: "Job", phases });
  expect(await board.said()).toHaveLength(barrier ? 0 : 1);
  await swarm.finish("a");
  expect(await board.said()).toEqual([
    'The swarm "Job" needs you. Phase "Ship": Its 1 card can start once you approve.',
  ]);
});

test("a loose card is announced as a card, and its hidden swarm never", async () => {
  const board = await hooked();
  const { id, swarmId } = await board.api.createCard({ card: card("a", { title: "Tidy" }) });
  await board.swarm(swarmId).end("a", asks("Where?"));
  await board.api.cancelCard({ id });
  const bodies = (await board.receiver.got(2)).map(({ body }) => body);
  const link = `http://board/cards?board=default&card=${id}`;
  expect(bodies.map((body) => JSON.parse(body))).toMatchObject([
    { type: "card.needs_you", data: { text: 'The card "Tidy" needs you. Where?', link, cardId: id } },
    { type: "card.cancelled", data: { text: 'The card "Tidy" was cancelled.', link } },
  ]);
  expect(bodies.join()).not.toContain(swarmId);
});

test("a profile that rests is one message, however many loose cards it stops", async () => {
  const config = { limits: { workers: 1 }, profiles: { coder: { acp: ["agent"], attempts: 1 } } };
  const board = await hooked({ on: "needs_you" }, config);
  for (const each of cards("c", 8, { profile: "coder" })) await board.api.createCard({ card: each });
  for (let failed = 0; failed < 3; failed++) {
    await board.end([...board.jobs.values()][0], { kind: "failed", error: "No login." });
  }
  expect(await board.said()).toEqual([expect.stringContaining('Profile "coder": It rests')]);
});

test("a schedule that cannot start its plan says so once", async () => {
  const board = await hooked();
  await board.api.savePlan({ name: "p", plan: { cards: [card("a")] } });
  await board.api.saveSchedule({ name: "often", plan: "p", cron: "* * * * *" });
  await board.api.savePlan({ name: "p", plan: { inputs: { branch: {} }, cards: [card("a")] } });
  await board.pass(180);
  expect(await board.said()).toEqual(['The schedule "often" started nothing. The input "branch" needs a value.']);
});

test("a title stays text in Slack's markup and in ntfy's headers", async () => {
  const title = "<!channel> *é* & <http://x|y>\r\nActions: view";
  const slack = await hooked({ format: "slack" });
  await slack.finishOne({ title });
  const { text, mrkdwn, blocks } = JSON.parse((await slack.receiver.got(1))[0].body);
  expect(text).toBe('The swarm "&lt;!channel&gt; *é* &amp; &lt;http://x|y&gt; Actions: view" is done: 1 done.');
  expect([mrkdwn, ...blocks.map((block) => block.text)]).toMatchObject([
    false,
    { type: "plain_text", text },
    { type: "mrkdwn", text: expect.stringMatching(/^<http:\/\/board\/swarm\?id=\w+\|Open in Muster>$/) },
  ]);

  const ntfy = await hooked({ format: "ntfy" });
  await ntfy.finishOne({ title });
  const [{ headers, body }] = await ntfy.receiver.got(1);
  const shown = Buffer.from(/^=\?UTF-8\?B\?(.*)\?=$/.exec(headers.title)[1], "base64").toString();
  expect([shown, headers.actions]).toEqual([title.replace("\r\n", " "), undefined]);
  expect([body, headers.click]).toEqual([
    `The swarm "${shown}" is done: 1 done.`,
    expect.stringContaining("/swarm?id="),
  ]);
});

test("a delivery is tried again after longer and longer pauses, under one id, and then given up", async () => {
  const board = await hooked();
  board.receiver.answer = () => 503;
  await board.finishOne();
  for (const [index, pause] of [2, 10, 60, 300, 1800, 7200, 21_600, 43_200].entries()) {
    const { nextAt, state } = await board.tried(index + 1);
    expect([state, nextAt - board.clock.now()]).toEqual(["pending", pause * 1000]);
    board.clock.time = nextAt;
    await board.pass(0);
  }
  expect(await board.tried(9)).toMatchObject({ state: "failed", error: "The receiver answered 503.", nextAt: null });
  expect(new Set(board.receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  const { store } = board.runtime;
  expect(
    JSON.stringify([store.events.pageAfter(0), await board.deliveries(), await board.api.listWebhooks()]),
  ).not.toContain("hush");
});

test("Retry-After is heeded, a redirect is not followed, and 410 ends the tries", async () => {
  const board = await hooked();
  board.receiver.answer = () => [307, { "Retry-After": "20", Location: "/elsewhere" }];
  await board.finishOne();
  expect(await board.tried(1)).toMatchObject({ nextAt: board.clock.now() + 20_000 });
  board.receiver.answer = () => 410;
  await board.pass(20);
  expect((await board.tried(2)).state).toBe("failed");
  expect(board.receiver.requests.map(({ path }) => path)).toEqual(["/hush", "/hush"]);
});

test("what was waiting for a webhook fails as soon as the webhook is removed", async () => {
  const board = await hooked();
  board.receiver.answer = () => 503;
  await board.finishOne();
  await board.tried(1);
  await board.configure({});
  const error = 'The config no longer has the webhook "team".';
  await eventually(board.deliveries).toMatchObject([{ state: "failed", nextAt: null, error }]);
});

test("a silent receiver holds up no other, and is given up on", async () => {
  const [slow, quick] = [await openReceiver(), await openReceiver()];
  slow.answer = () => undefined;
  const board = await hooked({}, { webhooks: { quick: { url: quick.url }, slow: { url: slow.url } } });
  await board.finishOne();
  await board.finishOne();
  await Promise.all([quick.got(2), slow.got(1)]);
  await eventually(async () => (await board.api.listDeliveries({ state: "delivered" })).deliveries).toHaveLength(2);
  await board.pass(15);
  const { next: cursor } = await board.api.listDeliveries({ webhook: "slow", limit: 1 });
  expect(await board.api.listDeliveries({ webhook: "slow", cursor })).toMatchObject({
    deliveries: [{ error: "The receiver did not answer within 15 seconds." }],
    next: null,
  });
});

test("a swarm that settled just before a kill is announced by the next server, once", async () => {
  const board = await hooked();
  await board.outage(() => board.finishOne());
  await board.tried(1);
  await board.outage();
  expect(await board.deliveries()).toMatchObject([{ state: "delivered" }]);
  expect(board.receiver.requests).toHaveLength(1);
});

test("a test is tried once, and says what is amiss", async () => {
  const receiver = await openReceiver();
  const webhooks = {
    good: { url: receiver.url.replace("//", "//me:p%40ss@") },
    unsigned: { url: receiver.url, secretEnv: "UNSET" },
    lost: { url: receiver.url, boards: ["defualt"] },
  };
  const { api } = await automatedBoard({ webhooks });
  expect((await api.testWebhook({ name: "good" })).state).toBe("delivered");
  expect(await api.testWebhook({ name: "unsigned" })).toMatchObject({
    state: "failed",
    error: expect.stringContaining("UNSET is not set"),
  });
  expect(receiver.requests).toMatchObject([{ headers: { authorization: `Basic ${btoa("me:p@ss")}` } }]);
  expect((await api.listWebhooks()).webhooks.at(-1).problem).toBe('No board "defualt". Did you mean "default"?');
  await expect(api.testWebhook({ name: "god" })).rejects.toThrow('Did you mean "good"?');
});

test("a fault in a webhook's address does not repeat the address", async () => {
  const board = await automatedBoard();
  await board.configure({ webhooks: { team: { url: "hooks.example/hush" } } });
  const { faults } = (await board.api.getStatus()).config;
  expect(faults).toEqual([expect.stringContaining("must be an address that starts with http://")]);
  expect(faults[0]).not.toContain("hush");
});

test("a review and a conflict are announced in their own words, while other cards run", async () => {
  const board = await hooked();
  const begin = (more) => board.start({ title: "Job", cards: [card("a", { title: "A", ...more }), card("b")] });
  await (await begin({ review: true })).finish("a");
  await (await begin()).end("a", { kind: "conflicted", files: ["x.txt"] });
  expect(await board.said()).toEqual([
    expect.stringContaining('The swarm "Job" needs you. Card "A": It awaits your review.'),
    expect.stringMatching(/Card "A": Its work conflicts .* in x\.txt\. Resolve it, or retry the card\.$/),
  ]);
});
