import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rebase } from "../../components/setup/form/rebase";
import { setupOperations } from "../../lib/contract/setup";
import { modelThat, serveHere } from "../support/agents";
import { complete } from "../support/model-server";
import { withTokens } from "../support/tokens";

const CONFIG = `# My config.
limits: { workers: 4 }   # The laptop gets hot.


endpoints:
  local:
    url: "http://127.0.0.1:9/v1"    # Under the desk.
    Requests_Per_Minute: 30

profiles:
  # Writes.
  writer:
    model: local/large # The best so far.
    tools: [ read, write ]
    timeout: 10m

  # Lints.
  linter: { command: npm run lint }
# The end.
`;

async function boardWith(config, env) {
  const board = await serveHere(config, env);
  return Object.assign(board, {
    text: () => readFileSync(board.home.config, "utf8"),
    edit: async (operation, input) =>
      board.api[operation]({ version: (await board.api.getConfig({})).version, ...input }),
  });
}

const refusal = (code, text) => ({ code, message: expect.stringContaining(text) });
const commentsOf = (text) => text.match(/#.*/g);

test("an edit changes its own lines and no others, and is in force at once", async () => {
  const board = await boardWith(CONFIG);
  await board.edit("editProfile", {
    name: "writer",
    set: { model: "local/small", timeout: null, fallback: ["local/large"] },
  });
  await board.edit("editEndpoint", { name: "local", set: { requestsPerMinute: 60 } });
  const view = await board.edit("setLimits", { set: { workers: 2 } });
  expect(board.text()).toBe(
    CONFIG.replace("local/large #", "local/small #")
      .replace("timeout: 10m", "fallback: [local/large]")
      .replace("Minute: 30", "Minute: 60")
      .replace("workers: 4 }  ", "workers: 2 }"),
  );
  expect(view.endpoints[0].settings.requestsPerMinute).toBe(60);
  expect((await board.api.getStatus({})).workers.limit).toBe(2);
  expect((await board.api.listProfiles({})).profiles[0]).toMatchObject({
    model: "local/small",
    fallback: ["local/large"],
  });
});

test("entries are added and removed, down to none and back, and the comments around them stay", async () => {
  const board = await boardWith(CONFIG);
  await board.edit("removeProfile", { name: "linter" });
  await board.edit("removeProfile", { name: "writer" });
  await board.edit("addProfile", { name: "007", set: { command: "echo a: b # c\necho d", description: "true" } });
  expect(commentsOf(board.text())).toEqual(expect.arrayContaining(["# Writes.", "# Lints.", "# The end."]));
  expect((await board.api.listProfiles({})).profiles).toMatchObject([
    { name: "007", command: "echo a: b # c\necho d", description: "true" },
  ]);
});

test.each([
  ["nothing", ""],
  ["only comments", "# One.\n# Two.\n"],
  [
    "a section of only comments",
    "# One.\nprofiles: # Two.\n  # old: { command: x }\n\n# Three.\nendpoints:\n  # Four.\n",
  ],
  ["four spaces", "profiles:\n    # One.\n    old:\n        command: x\n        env:\n        - A # Two.\n"],
])("a profile is added to a config with %s", async (_, text) => {
  const board = await boardWith(text);
  await board.edit("addProfile", { name: "new", set: { command: "true" } });
  expect(commentsOf(board.text())).toEqual(commentsOf(text));
  expect((await board.api.listProfiles({})).profiles.at(-1)).toMatchObject({ name: "new", command: "true" });
});

test("a config in JSON stays JSON", async () => {
  const board = await boardWith('{"limits":{"workers":3}}');
  await board.edit("setLimits", { set: { tools: 2 } });
  expect(JSON.parse(board.text())).toEqual({ limits: { workers: 3, tools: 2 } });
});

test.each(["utf8", "utf16le"])("a link, the mode, a byte-order mark and CRLF are kept in %s", async (encoding) => {
  const board = await boardWith("");
  const target = join(board.dir, "real.yaml");
  const encoded = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, encoding);
  renameSync(board.home.config, target);
  writeFileSync(target, encoded(CONFIG));
  chmodSync(target, 0o664);
  symlinkSync(target, board.home.config);
  await board.edit("editProfile", { name: "writer", set: { timeout: "5m" } });
  expect(lstatSync(board.home.config).isSymbolicLink()).toBe(true);
  expect(statSync(target).mode & 0o777).toBe(0o664);
  expect(readFileSync(target)).toEqual(encoded(CONFIG.replace("10m", "5m")));
  expect(readdirSync(board.dir)).toEqual(["real.yaml"]);
});

test("a table of models is changed cell by cell, and keeps its comments and hidden params", async () => {
  const config = `endpoints:
  local:
    url: http://127.0.0.1:9/v1
    models:
      # The slow one.
      large-4.1:
        context: 8000 # Measured.
        params: { user: me }
      small: { context: 4000 }
`;
  const board = await boardWith(config);
  const renamed = { other: { params: "•••" } };
  await expect(board.edit("editEndpoint", { name: "local", set: { models: renamed } })).rejects.toThrow("is hidden");
  const models = { "large-4.1": { context: 9000, params: "•••" } };
  await board.edit("editEndpoint", { name: "local", set: { models } });
  expect(board.text()).toBe(config.replace("8000", "9000").replace(/.*small.*\n/, ""));
});

test("delegation is set, and what it or a list of delegates names cannot be removed", async () => {
  const board = await boardWith(CONFIG);
  const view = await board.edit("setDelegation", { set: { maxDepth: 1, fallback: ["local/small"] } });
  expect(view.delegation).toEqual({ maxDepth: 1, fallback: ["local/small"] });
  await board.edit("editProfile", { name: "writer", set: { delegates: ["linter", "writer"] } });
  await expect(board.edit("removeProfile", { name: "linter" })).rejects.toThrow('used by the profile "writer"');
  await board.edit("removeProfile", { name: "writer" });
  await expect(board.edit("removeEndpoint", { name: "local" })).rejects.toThrow("the settings for delegation");
});

test("an edit that is stale, or would leave the whole config faulty, writes nothing", async () => {
  const board = await boardWith(CONFIG);
  await board.api.createBoard({ name: "ops", profile: "linter" });
  for (const [operation, input, code, text] of [
    ["removeEndpoint", { name: "local" }, "wrong_state", 'is used by the profile "writer". Choose another'],
    ["removeProfile", { name: "linter" }, "wrong_state", 'the board "ops"'],
    ["addProfile", { name: "writer", set: { command: "true" } }, "bad_input", "already has"],
    ["addProfile", { name: "idle", set: {} }, "bad_input", 'needs a "model"'],
    ["editProfile", { name: "writter", set: {} }, "not_found", 'Did you mean "writer"'],
    ["setLimits", { set: { workers: 0 } }, "bad_input", "1 or more"],
  ]) {
    await expect(board.edit(operation, input)).rejects.toMatchObject(refusal(code, text));
  }
  expect(board.text()).toBe(CONFIG);

  const { version } = await board.api.getConfig({});
  board.configure(`${CONFIG}# More.\n`);
  await expect(board.api.setLimits({ version, set: { workers: 1 } })).rejects.toMatchObject(
    refusal("wrong_state", "has changed"),
  );
  expect(board.text()).toBe(`${CONFIG}# More.\n`);
});

test("an edit that an anchor would carry to another entry is refused", async () => {
  const board = await boardWith("profiles:\n  a: &a { command: x }\n  b:\n    <<: *a\n");
  const shared = refusal("bad_input", "anchor");
  await expect(board.edit("editProfile", { name: "a", set: { attempts: 3 } })).rejects.toMatchObject(shared);
  await expect(board.edit("removeProfile", { name: "a" })).rejects.toMatchObject(shared);
  await board.edit("editProfile", { name: "b", set: { command: "y" } });
  expect(board.text()).toBe("profiles:\n  a: &a { command: x }\n  b:\n    <<: *a\n    command: y\n");
});

test("no secret is sent, and one that an edit leaves alone stays in the file", async () => {
  const { port } = await modelThat(() => "Unused.");
  const pasted = "gsk_secret0123456789abcdefghij";
  const endpoints = {
    a: {
      url: `http://me:secret@127.0.0.1:${port}/v1?key=secret`,
      keyEnv: "KEY",
      models: { m: { params: { k: "secret" } } },
    },
    b: { url: `http://127.0.0.1:${port}`, keyEnv: pasted },
  };
  const profiles = { p: { model: "a/m", proxy: `http://me:secret@127.0.0.1:${port}` } };
  const board = await boardWith({ endpoints, profiles }, { KEY: "secret" });
  const view = await board.edit("editEndpoint", { name: "a", set: { requests: 2 } });
  const trials = await Promise.all(["a", "b"].map((name) => board.api.testEndpoint({ name })));
  expect(JSON.stringify([view, trials])).not.toContain("secret");
  expect(board.text()).toContain(endpoints.a.url);
  const change = (set) => board.edit("editEndpoint", { name: "a", set });
  await expect(change({ url: view.endpoints[0].settings.url })).rejects.toMatchObject(refusal("bad_input", "hidden"));
  await expect(change({ keyEnv: pasted })).rejects.toMatchObject(refusal("bad_input", "looks like a key"));
});

test("a webhook is added, changed and removed, and its address is never sent back", async () => {
  const board = await boardWith(CONFIG);
  const url = "http://127.0.0.1:9/services/secret";
  const view = await board.edit("addWebhook", { name: "team", set: { url, format: "slack" } });
  expect(view.webhooks).toEqual([{ name: "team", settings: { url: "•••", format: "slack" } }]);

  const change = (set) => board.edit("editWebhook", { name: "team", set });
  await change({ on: ["failed"] });
  expect((await board.api.listWebhooks({})).webhooks).toMatchObject([{ format: "slack", on: ["failed"] }]);
  const sound = board.text();
  expect(sound).toContain(url);

  for (const [set, cause] of [
    [{ url: "•••" }, "hidden"],
    [{ url: "hooks.example/secret" }, '"url" must be an address'],
    [{ url: null }, "starts with http://"],
    [{ urlEnv: url }, "name of"],
    [{ secretEnv: "whsec_0123456789abcdefghijklmn" }, "looks like a key"],
    [{ on: ["never"] }, "needs_you"],
  ]) {
    const error = await change(set).catch((each) => each);
    expect(error).toMatchObject(refusal("bad_input", cause));
    expect(error.message).not.toMatch(/\/secret|whsec_/);
  }
  expect(board.text()).toBe(sound);

  await change({ urlEnv: "HOOK" });
  expect((await board.api.listWebhooks({})).webhooks[0].problem).toContain("sends to the one in HOOK");

  expect((await board.edit("removeWebhook", { name: "team" })).webhooks).toEqual([]);
  expect((await board.api.listWebhooks({})).webhooks).toEqual([]);
  expect(board.text().split("\n")).toEqual(expect.arrayContaining(CONFIG.split("\n")));
});

test("a test runs the doctor's checks for one profile or endpoint", async () => {
  const { url } = await modelThat(() => "Unused.");
  const board = await boardWith({
    endpoints: { local: { url }, keyed: { url, keyEnv: "NO_KEY" } },
    profiles: { p: { model: "local/large", fallback: ["local/smal"], tools: [] }, outside: { external: true } },
  });
  const finding = (ok, text) => ({ ok, text: expect.stringContaining(text) });
  expect((await board.api.testProfile({ name: "p" })).findings).toEqual([
    finding(true, "local/large: the endpoint answers"),
    finding(true, "its context is not known"),
    finding(true, "answers in words"),
    finding(false, 'Did you mean "small"'),
  ]);
  expect((await board.api.testProfile({ name: "outside" })).findings).toEqual([finding(true, "outside Muster")]);
  expect((await board.api.testEndpoint({ name: "local" })).findings).toEqual([finding(true, "large and small")]);
  expect((await board.api.testEndpoint({ name: "keyed" })).findings).toEqual([finding(false, "NO_KEY")]);
});

test("an offer makes a first config whose profile works, and a second one joins it", async () => {
  const { url } = await modelThat(() => complete("Hello."));
  const board = await boardWith("", { PATH: "/nowhere", ANTHROPIC_API_KEY: "dummy-secret" });
  rmSync(board.home.config);
  const { offers } = await board.api.listOffers({});
  expect(offers.filter(({ lacks }) => !lacks).map(({ name }) => name)).toEqual(["anthropic", "local"]);
  await expect(board.edit("acceptOffer", { name: "openai" })).rejects.toMatchObject(
    refusal("bad_input", "OPENAI_API_KEY"),
  );

  await board.edit("acceptOffer", { name: "local", url, model: "large" });
  expect(statSync(board.home.config).mode & 0o777).toBe(0o600);
  const card = await board.api.createCard({ card: { profile: "local", prompt: "Greet." }, wait: 80 });
  expect(card.handoff.summary).toBe("Hello.");

  const first = board.text();
  const view = await board.edit("acceptOffer", { name: "anthropic" });
  expect(view.profiles.map(({ name }) => name)).toEqual(["local", "anthropic"]);
  expect(board.text().split("\n")).toEqual(expect.arrayContaining(first.split("\n")));
  expect(JSON.stringify(offers) + board.text()).not.toContain("dummy-secret");
});

test("an offer whose name is taken uses what is the same, numbers the rest, and changes no entry", async () => {
  const config = "endpoints:\n  local: { url: http://127.0.0.1:9, requests: 3 }\n";
  const board = await boardWith(config, { PATH: "/nowhere" });
  const accept = (wishes) => board.edit("acceptOffer", { name: "local", model: "large", ...wishes });
  const { url } = (await board.api.listOffers({})).offers.find(({ name }) => name === "local");
  expect(url).toBe("http://127.0.0.1:9");

  const first = await accept({ url: `${url}/v1/` });
  expect(first).toMatchObject({ profile: "local", profiles: [{ settings: { model: "local/large" } }] });
  expect(first.endpoints).toEqual([{ name: "local", settings: { url, requests: 3 } }]);
  expect(await accept({ url })).toEqual(first);

  const elsewhere = await accept({ url: "http://127.0.0.1:10/v1", free: false });
  expect(elsewhere.profile).toBe("local-2");
  expect(elsewhere.profiles[1].settings.model).toBe("local-2/large");
  expect(elsewhere.endpoints[1].settings).toEqual({ api: "openai", url: "http://127.0.0.1:10/v1", requests: 1 });
  expect((await accept({ model: "small" })).profiles[2]).toMatchObject({
    name: "local-3",
    settings: { model: "local/small" },
  });
  await expect(accept({ url: "nowhere" })).rejects.toMatchObject(refusal("bad_input", '"url" must be'));
});

test("a strict edit is refused if it leaves a key without effect, but not for a warning that it did not cause", async () => {
  const url = "http://127.0.0.1:9/v1";
  const prices = { m: { input: 1, output: 2 } };
  const board = await boardWith({
    endpoints: { own: { url, free: true }, both: { url, free: true, prices } },
    webhooks: { team: { urlEnv: "HOOK" } },
    temporal: { address: "127.0.0.1:9", tls: false },
    profiles: { p: { model: "own/m", tools: ["read"] } },
  });
  const strictly = (operation, name, set) => board.edit(operation, { name, set, strict: true });
  const before = board.text();
  for (const [operation, name, set, cause] of [
    ["editEndpoint", "own", { prices }, '"prices" has no effect'],
    ["editEndpoint", "both", { prices: { m: { input: 3, output: 2 } } }, '"prices" has no effect'],
    ["editWebhook", "team", { url }, '"url" has no effect'],
    ["setTemporal", undefined, { serverName: "a" }, '"serverName" has no effect'],
    ["editProfile", "p", { delegates: ["p"] }, '"delegates" has no effect'],
    ["addProfile", "q", { model: "own/m", fallback: ["gone/m"] }, 'No endpoint "gone"'],
  ]) {
    await expect(strictly(operation, name, set)).rejects.toMatchObject(refusal("bad_input", cause));
  }
  expect(board.text()).toBe(before);
  await strictly("editEndpoint", "both", { requests: 2 });
  await strictly("editEndpoint", "own", { prices, free: null });
  expect((await board.api.listProfiles({})).profiles[0].models[0].price).toMatchObject(prices.m);
});

const price = (input, output, more) => ({ input, output, ...more });

test.each([
  ["two models", {}, { a: price(1, 2) }, { b: price(3, 4) }, { a: price(1, 2), b: price(3, 4) }],
  ["two prices of one model", { a: price(1, 2) }, { a: price(5, 2) }, { a: price(1, 6) }, { a: price(5, 6) }],
  ["the same price", { a: price(1, 2) }, { a: price(5, 2) }, { a: price(7, 2) }, { a: price(7, 2) }],
  ["an addition and a removal", { a: price(1, 2) }, { a: price(1, 2), b: price(3, 4) }, null, { b: price(3, 4) }],
  ["a removal and an addition", { a: price(1, 2) }, null, { a: price(1, 2), b: price(3, 4) }, { b: price(3, 4) }],
  ["a removal and an edit", { a: price(1, 2) }, null, { a: price(1, 6) }, { a: price(1, 6) }],
  ["an edit and a removal", { a: price(1, 2) }, { a: price(1, 2, { cached: 0 }) }, null, undefined],
])("two forms that change %s keep each other's work", async (_, prices, first, second, expected) => {
  const board = await boardWith({ endpoints: { e: { url: "http://127.0.0.1:9/v1", prices } } });
  const save = async (set) => (await board.edit("editEndpoint", { name: "e", set })).endpoints[0].settings;
  const latest = await save({ prices: first });
  expect((await save(rebase({ prices: second }, { prices }, latest))).prices).toEqual(expected);
});

test("so do two that change a budget or a set of ticks, while a chain is replaced whole", () => {
  const opened = { tools: ["read", "write"], fallback: ["e/a"] };
  const latest = { tools: ["read", "write", "shell"], fallback: ["e/b"], budget: { usd: 1 } };
  expect(rebase({ tools: ["read", "delegate"], fallback: ["e/c"], budget: { tokens: 9 } }, opened, latest)).toEqual({
    tools: ["read", "shell", "delegate"],
    fallback: ["e/c"],
    budget: { usd: 1, tokens: 9 },
  });
});

test("whatever names a profile or an endpoint is listed, and removing it then takes force", async () => {
  const { url } = await modelThat(() => "Unused.");
  const board = await boardWith({
    endpoints: { own: { url }, spare: { url } },
    profiles: { coder: { model: "own/m" }, judge: { model: "own/m" }, idle: { command: "true" } },
  });
  const { api } = board;
  const plan = { title: "Audit", cards: [{ prompt: "Do.", profile: "coder", model: "spare/m", review: "judge" }] };
  await api.savePlan({ name: "audit", plan });
  await api.saveSchedule({ name: "yearly", plan: "audit", cron: "@yearly", timeZone: "UTC" });
  await api.saveTemplate({ name: "again", swarm: (await api.createSwarm({ plan, draft: true })).id });
  const users = ['the schedule "yearly"', 'the saved plan "audit"', 'the template "again"', 'the draft "Audit"'];
  const uses = users.map((by) => ({ by, blocks: false }));
  for (const name of ["coder", "judge"]) expect(await api.listProfileUses({ name })).toEqual({ uses });
  expect(await api.listEndpointUses({ name: "spare" })).toEqual({ uses });
  expect(await api.listProfileUses({ name: "idle" })).toEqual({ uses: [] });

  await expect(board.edit("removeProfile", { name: "judge" })).rejects.toMatchObject(refusal("wrong_state", users[0]));
  await expect(board.edit("removeEndpoint", { name: "spare" })).rejects.toThrow(users[3]);
  await expect(board.edit("removeEndpoint", { name: "own", force: true })).rejects.toThrow('the profile "coder"');
  await board.edit("removeProfile", { name: "judge", force: true });
  expect((await api.getSchedule({ name: "yearly" })).problem).toContain('No profile "judge"');
});

test("a swarm that has started needs its endpoint, but has its own copy of a profile", async () => {
  const { url } = await modelThat(() => "Unused.");
  const board = await boardWith({ endpoints: { own: { url } }, profiles: { coder: { model: "own/m" } } });
  const phases = [{ cards: [{ run: "sleep 600" }] }, { cards: [{ prompt: "Do.", profile: "coder" }] }];
  const { id } = await board.api.createSwarm({ plan: { title: "Night", phases } });
  await board.edit("removeProfile", { name: "coder" });
  await expect(board.edit("removeEndpoint", { name: "own" })).rejects.toThrow('the swarm "Night"');
  await board.api.cancelSwarm({ id });
  await board.edit("removeEndpoint", { name: "own" });
});

test("a board's directory and profile are changed and cleared, and new cards follow them", async () => {
  const board = await boardWith({ profiles: { where: { command: "pwd" } } });
  await board.api.changeBoard({ name: "default", dir: board.dir, profile: "where" });
  expect((await board.api.createCard({ card: { prompt: "Where?" }, wait: 80 })).handoff.summary).toBe(board.dir);
  expect(await board.api.changeBoard({ name: "default", dir: "" })).toMatchObject({ dir: null, profile: "where" });
  await expect(board.api.changeBoard({ name: "default", dir: "here", profile: "who" })).rejects.toMatchObject({
    faults: [{ path: ["profile"] }, { path: ["dir"] }],
  });
  await expect(board.api.changeBoard({ name: "none" })).rejects.toMatchObject({ code: "not_found" });
});

test("only the owner may set anything up", async () => {
  const board = withTokens(await boardWith(CONFIG));
  for (const role of ["agent", "reviewer", "worker"]) {
    const { api } = await board.as(role);
    for (const name of [...Object.keys(setupOperations), "changeBoard"]) {
      await expect(api[name]({ name: "writer" })).rejects.toMatchObject({ code: "forbidden" });
    }
  }
});
