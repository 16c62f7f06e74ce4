import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { systemClock } from "../../lib/system/clock";
import { modelThat, prompts } from "../support/agents";
import { eventually, serve } from "../support/server";
import { boardWithTokens, job } from "../support/tokens";

const HOUR = 3600_000;
const UNAUTHENTICATED = { code: "unauthenticated" };

/** Runs in real time from noon UTC, and can leap ahead. */
function clockAtNoon() {
  const clock = { ...systemClock, ahead: Date.UTC(2030, 0, 1, 12) - Date.now(), now: () => Date.now() + clock.ahead };
  return clock;
}

/** Opens a page as a browser would, and gives what the API then says of that browser, if it got a cookie. */
async function signIn(link, method = "GET") {
  const Cookie = (await fetch(link, { method, redirect: "manual" })).headers.get("Set-Cookie")?.split(";")[0];
  return Cookie && (() => fetch(new URL("/api/me", link), { headers: { Cookie } }).then((answer) => answer.json()));
}

test("a token is stored only as a hash, and outlasts a restart", async () => {
  const board = await boardWithTokens();
  const { token } = await board.as("agent", { name: "bot", profiles: "echo", dailyBudget: { usd: 2 } });
  await board.restart();
  expect(await createClient({ url: board.server.url, token }).getMe({})).toMatchObject({
    actor: { role: "agent", name: "bot" },
    scope: { boards: null, profiles: ["echo"], dailyBudget: { usd: 2, spentUsd: 0 } },
  });
  const files = readdirSync(board.home.root).filter((name) => name.startsWith("muster.db"));
  const stored = files.map((name) => readFileSync(join(board.home.root, name), "latin1")).join("");
  expect(stored).toContain("bot");
  expect(stored + JSON.stringify(await board.api.listTokens({}))).not.toContain(token);
});

test("a name is never given to a second token, and a mistaken request is refused with its cause", async () => {
  const board = await boardWithTokens();
  await board.as("agent", { name: "bot" });
  await board.api.revokeToken({ name: "bot" });
  for (const [role, more, cause] of [
    ["agent", { name: "bot" }, '"bot" is taken'],
    ["owner", { name: "owner" }, '"owner" is taken'],
    ["run", {}, "must be owner or agent or reviewer or worker"],
    ["agent", { boards: ["defualt"] }, 'Did you mean "default"?'],
    ["agent", { profiles: ["eco"] }, 'Did you mean "echo"?'],
    ["agent", { boards: [] }, "must name at least one"],
    ["agent", { dailyBudget: {} }, '"tokens", "usd" or both'],
    ["owner", { boards: ["default"] }, "An owner could lift any limit"],
  ]) {
    await expect(board.as(role, more)).rejects.toThrow(cause);
  }
  expect((await board.api.listTokens({})).tokens).toMatchObject([{ name: "bot", status: "revoked" }]);
});

test("revoking a token ends its streams and waits, and leaves its swarm running", async () => {
  const board = await boardWithTokens({ profiles: { slow: { command: "sleep 600" } } });
  const { api, name } = await board.as("agent");
  const wait = api.createSwarm({ plan: { cards: [job("a", { profile: "slow" })] }, wait: 600 }).catch((error) => error);
  for await (const { event } of api.stream({ after: 0 })) {
    if (event?.type === "card.started") await board.api.revokeToken({ name });
  }
  expect(await wait).toMatchObject(UNAUTHENTICATED);
  await expect(api.getMe({})).rejects.toMatchObject(UNAUTHENTICATED);
  expect((await board.api.listSwarms({})).swarms).toMatchObject([{ status: "running" }]);
});

test("the same plan sent 20 times with one key makes one swarm, which no other token gets by that key", async () => {
  const board = await boardWithTokens();
  const [one, other] = [(await board.as("agent")).api, (await board.as("agent")).api];
  const request = { plan: { cards: [job("a")] }, idempotencyKey: "k", wait: 80 };
  const answers = await Promise.all(Array.from({ length: 20 }, () => one.createSwarm(request)));
  expect(new Set(answers.map(({ id, status }) => `${id} ${status}`))).toEqual(new Set([`${answers[0].id} done`]));
  await expect(one.createSwarm({ ...request, plan: { cards: [job("b")] } })).rejects.toMatchObject({
    code: "wrong_state",
  });
  expect((await other.createSwarm(request)).id).not.toBe(answers[0].id);
  expect((await board.api.listSwarms({})).swarms).toHaveLength(2);
});

test("a link signs in one browser, is no bearer token, and expires", async () => {
  const clock = clockAtNoon();
  const board = await boardWithTokens({}, clock);
  const [first, late] = [await board.as("reviewer", { link: true }), await board.as("reviewer", { link: true })];
  const link = board.server.url + first.link;
  await expect(first.api.getMe({})).rejects.toMatchObject(UNAUTHENTICATED);
  expect(await signIn(link, "HEAD")).toBeUndefined();
  const browsers = (await Promise.all([1, 2, 3].map(() => signIn(link)))).filter(Boolean);
  expect(browsers).toHaveLength(1);
  await expect(first.api.getMe({})).rejects.toMatchObject(UNAUTHENTICATED);

  clock.ahead += HOUR;
  expect(await signIn(board.server.url + late.link)).toBeUndefined();
  expect((await browsers[0]()).actor).toEqual({ role: "reviewer", name: first.name });
  expect((await board.api.listTokens({})).tokens).toMatchObject([{ status: "active" }, { status: "expired" }]);
  await board.api.revokeToken({ name: first.name });
  expect((await browsers[0]()).status).toBe(401);
});

test("any token signs a browser in, and a link starts with the publicUrl", async () => {
  const board = await boardWithTokens({ publicUrl: "https://board.example/" });
  const { token, name } = await board.as("agent");
  expect((await (await signIn(`${board.server.url}/?token=${token}`))()).actor).toEqual({ role: "agent", name });
  expect((await board.as("reviewer", { link: true })).link).toMatch(/^https:\/\/board\.example\/\?token=mst_/);
});

async function boardWithModel(clock) {
  const model = await modelThat(({ body }) => ({ text: "ok", usage: { input: 200, output: body.max_tokens } }));
  const endpoints = { local: { url: model.url, models: { m: { maxOutput: 2000 } } } };
  return boardWithTokens({ endpoints, profiles: { agent: { model: "local/m", tools: [] } } }, clock);
}

test("a daily budget binds all of a token's swarms together, and their cards go on when the day turns", async () => {
  const clock = clockAtNoon();
  const board = await boardWithModel(clock);
  const { api, token } = await board.as("agent", { name: "bot", dailyBudget: { tokens: 9000 } });
  const plan = { profile: "agent", cards: prompts(3) };
  const swarms = await Promise.all([api.createSwarm({ plan }), api.createSwarm({ plan })]);
  const states = async () =>
    (await api.listCards({ all: true })).cards.map((card) => card.waitingOn?.kind ?? card.status);
  await eventually(async () => new Set(await states())).toEqual(new Set(["done", "deferred"]));

  const [{ waitingOn }] = (await api.listCards({ status: ["queued"] })).cards;
  expect(waitingOn.text).toContain('The daily budget of the token "bot"');
  expect(waitingOn.until).toBe(Date.UTC(2030, 0, 2));
  const { spentTokens } = (await api.getMe({})).scope.dailyBudget;
  expect(spentTokens).toBeGreaterThan(6000);
  expect(spentTokens).toBeLessThanOrEqual(9000);
  expect((await board.runCard()).status).toBe("done");

  clock.ahead += 12 * HOUR;
  await board.restart();
  for (const swarm of swarms) expect((await board.settled(swarm)).status).toBe("done");
  const { scope } = await createClient({ url: board.server.url, token }).getMe({});
  expect(scope.dailyBudget.spentTokens).toBeLessThan(spentTokens);
});

test("a request that no day's budget could pay for asks a person at once", async () => {
  const { api } = await (await boardWithModel()).as("agent", { dailyBudget: { tokens: 10 } });
  const card = await api.createCard({ card: { prompt: "Do it.", profile: "agent" }, wait: 80 });
  expect(card).toMatchObject({ status: "blocked", waitingOn: { text: expect.stringContaining("A new day would") } });
});

test("`muster token` makes a token that runs a plan, a link that signs in, and lists and revokes them", async () => {
  const { user } = await serve({ profiles: { echo: { command: "echo hello" } } });
  const muster = (line, env) => user.muster(line.split(" "), { env }).ended;
  const made = await muster("token --role agent --name bot --profile echo --board default --daily-usd 2.5");
  const env = { MUSTER_TOKEN: made.stdout.trim() };
  const run = await muster(`run ${user.write("plan.yaml", { cards: [job("a")] })} --json`, env);
  expect(JSON.parse(run.stdout)).toMatchObject({ dir: null, cards: [{ handoff: { summary: "hello" } }] });
  const refused = await muster(`run ${user.write("own.yaml", { cards: [{ run: "touch ran" }] })}`, env);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('Only the owner may give a "run"') });

  const { link } = JSON.parse((await muster("token --role reviewer --link --json")).stdout);
  expect((await (await signIn(link))()).actor.role).toBe("reviewer");
  expect(JSON.parse((await muster("token revoke bot --json")).stdout).status).toBe("revoked");
  expect((await muster("token list")).stdout).toContain("bot\tagent\trevoked\tdefault\techo\t$2.50\n");
});
