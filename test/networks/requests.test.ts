import { beforeEach, expect, test } from "vitest";
import { censorFor } from "../../lib/config/censor";
import { automatedBoard, openReceiver } from "../automation/support";
import { modelThat, serveHere } from "../support/agents";
import { card } from "../support/board";
import { eventually } from "../support/server";
import { AUTHORIZATION, LOGIN, named, openProxy, resolveToLoopback } from "./support";

beforeEach(resolveToLoopback);

const KINDS = [
  ["the config's", (proxy) => ({ defaults: { proxy }, env: {} })],
  ["the environment's", (proxy) => ({ env: { HTTP_PROXY: proxy } })],
];
const MALFORMED = { env: { HTTP_PROXY: `http://${LOGIN}@proxy.test:port` } };

async function withFarModel({ defaults, env }) {
  const endpoints = { far: { url: named((await modelThat(() => "ok")).url, "model.test"), free: true } };
  return serveHere({ defaults, endpoints, profiles: { agent: { model: "far/m" } } }, env);
}

async function announce({ defaults, env }) {
  const webhooks = { team: { url: named((await openReceiver()).url, "hook.test") } };
  const board = await automatedBoard({ defaults, webhooks }, { env });
  await (await board.start({ cards: [card("a")] })).finish("a");
  const delivery = async () => (await board.api.listDeliveries()).deliveries[0];
  await eventually(async () => (await delivery())?.tries).toBe(1);
  return delivery();
}

test.each(KINDS)("%s proxy carries a model's requests, and its password is not shown", async (_, through) => {
  const proxy = await openProxy();
  const board = await withFarModel(through(proxy.withLogin));
  const card = await board.runCard();
  expect([card.status, [...new Set(proxy.carried)], [...proxy.logins]]).toEqual([
    "done",
    ["model.test"],
    [AUTHORIZATION],
  ]);
  const shown = [card, await board.transcript(card), await board.api.listProfiles({})];
  expect(JSON.stringify(shown)).not.toContain("hunter2");
});

test.each(KINDS)("%s proxy carries webhooks", async (_, through) => {
  const proxy = await openProxy();
  expect((await announce(through(proxy.withLogin))).error).toBeNull();
  expect(proxy.carried).toEqual(["hook.test"]);
});

test("a card, an endpoint's test and a webhook each name a malformed variable", async () => {
  const board = await withFarModel(MALFORMED);
  const told = [await board.runCard(), await board.api.testEndpoint({ name: "far" }), await announce(MALFORMED)];
  for (const text of told.map((each) => JSON.stringify(each))) {
    expect(text).toContain("HTTP_PROXY is not the address");
    expect(text).not.toContain("hunter2");
  }
});

test("the password of the environment's proxy is masked in the log and in exports", async () => {
  const { home } = await serveHere({});
  const env = { https_proxy: `${LOGIN}@proxy.test`, HTTPS_PROXY: "http://you:sesame@proxy.test" };
  const censor = censorFor({ config: { current: {} }, env, home });
  expect(censor.text(`http://${env.https_proxy} ${env.HTTPS_PROXY}`)).not.toMatch(/hunter2|sesame/);
});
