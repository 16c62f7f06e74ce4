import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { BUILT_IN_TEMPLATES } from "../../lib/features/templates/templates";
import { withAgent } from "../support/agents";
import { card, openBoard } from "../support/board";
import { call, complete } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { newUser } from "../support/server";
import { tempDir } from "../support/temp";

describe("templates", () => {
  test.each(BUILT_IN_TEMPLATES.map(({ name }) => name))("%s makes a plan that runs to the end", async (name) => {
    const board = await withAgent(() => "Done.", { profile: { tools: ["delegate"] } });
    const { plan } = await board.api.fillTemplate({
      name,
      goal: "Choose a queue.",
      items: ["Redis", "Postgres"],
      check: "true",
    });
    const { status, cards, warnings } = await board.run(plan);
    expect([status, cards.at(-1).verifiedBy, warnings]).toEqual(["done", ["check"], []]);
    expect(board.model.requests.some(({ briefing }) => briefing.includes("Postgres"))).toBe(true);
  });

  test("refuse a leader that cannot delegate", async () => {
    const { api } = await withAgent(() => "Done.", { profile: { tools: ["read"] } });
    const [{ name: profile }] = (await api.listProfiles({})).profiles;
    await expect(api.fillTemplate({ name: "orchestrator", goal: "Lead.", profile })).rejects.toThrow("cannot lead");
  });

  test("map can have a first card find its items", async () => {
    const script = ({ briefing }) =>
      briefing.includes("List these")
        ? complete("Two.", { data: { items: ["a.js", "b.js"] } })
        : briefing.match(/\w\.js/)[0];
    const board = await withAgent(script);
    const filling = { name: "map", goal: "Add types.", find: "The untyped files", check: "true" };
    const { cards } = await board.run((await board.api.fillTemplate(filling)).plan);
    expect(cards[1].handoff.data.results.map(({ summary }) => summary)).toEqual(["a.js", "b.js"]);
    expect(cards[2].verifiedBy).toEqual(["check"]);
    await expect(board.api.fillTemplate({ ...filling, items: ["c.js"] })).rejects.toThrow("not both");
    await expect(board.api.fillTemplate({ ...filling, name: "single" })).rejects.toThrow('Only "map"');
  });

  test("say what they lack", async () => {
    const { api } = await openBoard();
    await expect(api.fillTemplate({ name: "map", items: [" "] })).rejects.toThrow(/needs a goal[\s\S]*needs items/);
    await expect(api.fillTemplate({ name: "reserch" })).rejects.toThrow('Did you mean "research"?');
  });
});

test("a swarm exports as the plan that made it, and runs again", async () => {
  const board = await openBoard({ profiles: { p: { command: "true" }, q: { command: "true" } } });
  const full = {
    title: "All",
    prompt: "Do it.",
    profile: "q",
    after: ["a"],
    priority: 2,
    estimate: 5,
    attempts: 3,
    timeout: 9,
    budget: { usd: 1 },
  };
  const guarded = { check: "true", output: { type: "object" }, review: "p", rounds: 1, owns: ["src"] };
  const plan = {
    ...{ title: "T", goal: "G", board: "default", dir: tempDir(), workspace: "dir", profile: "p", workers: 2 },
    ...{ budget: { tokens: 9 }, topology: "hybrid", delegation: { sequential: true } },
    phases: [
      {
        name: "One",
        workers: 1,
        onFailure: "continue",
        cards: [card("a"), { key: "old", title: "Old", status: "done" }],
      },
      {
        name: "Two",
        mode: "sequential",
        need: 1,
        barrier: false,
        approve: true,
        cards: [{ key: "b", ...full, ...guarded, peers: ["a"] }],
      },
    ],
  };
  const swarm = await board.start(plan);
  await swarm.job("a").children.add({ mode: "parallel", tasks: [{ prompt: "Child", path: [] }] });
  expect((await swarm.do("getSwarmPlan")).plan).toEqual(plan);
  const again = await swarm.do("rerunSwarm", undefined, { draft: true });
  expect([again.id === swarm.id, again.cards.map(({ status }) => status)]).toEqual([false, ["draft", "done", "draft"]]);
});

test("the command line makes a draft from a template, saves it as another, and exports it", async () => {
  const user = newUser({ profiles: { p: { command: "echo done" } } });
  await user.serve();
  const muster = async (...args) => (await user.muster(args, { input: "\uFEFFa.ts\r\n\r\nb.ts\r\n" }).ended).stdout;
  const draft = JSON.parse(
    await muster("new", "map", "--goal", "Add types.", "--items", "-", "--profile", "p", "--json"),
  );
  expect([draft.status, draft.cards.map(({ title }) => title)]).toEqual(["draft", ["a.ts", "b.ts"]]);
  expect(await muster("templates", "save", "types", draft.id)).toMatch(/^Saved\./);
  expect(await muster("templates", "save", "types", draft.id)).toMatch(/^Replaced the earlier template types\./);
  expect(await muster("templates")).toMatch(/^types\t\tAdd types\.$/m);
  expect(parse(await muster("new", "types", "--goal", "Add docs.", "--print"))).toMatchObject({
    goal: "Add docs.",
    profile: "p",
  });
  expect(parse(await muster("export", draft.id, "--format", "plan")).phases[0].cards).toHaveLength(2);
  expect(JSON.parse(await muster("rerun", draft.id, "--json")).status).toBe("done");
});

describe("the planner", () => {
  const planned = (key, more = {}) => ({
    key,
    title: key,
    prompt: `Do ${key}.`,
    profile: "agent",
    estimate: 30,
    ...more,
  });
  const planWith = (...cards) =>
    complete("In two steps.", { data: { title: "Export", phases: [{ name: "Work", cards }] } });

  test("makes a draft with estimates and profiles, and nothing of it runs", async () => {
    const board = await withAgent(() => planWith(planned("a"), planned("b", { after: ["a"] })));
    const { draft } = await board.api.startPlanning({ goal: "Add export.", wait: 60 });
    expect(draft).toMatchObject({
      status: "draft",
      goal: "Add export.",
      cards: [{ profile: "agent", status: "draft" }, { after: ["a"] }],
    });
    expect((await board.api.getForecast({ id: draft.id })).seconds).toBe(60);
    expect(board.model.requests).toHaveLength(1);
  });

  test("can fan a card out, and the card that finds the list is held to handing one off", async () => {
    const cards = [planned("find"), planned("fix", { each: "find.files" }), planned("hard", { bestOf: 3 })];
    const board = await withAgent(() => planWith(...cards));
    const { draft } = await board.api.startPlanning({ goal: "Add export.", wait: 60 });
    expect((await board.api.getSwarmPlan({ id: draft.id })).plan.phases[0].cards).toMatchObject([
      { output: { properties: { files: { type: "array" } }, required: ["files"] } },
      { each: "find.files" },
      { bestOf: 3 },
    ]);
  });

  test("cannot define a command, and is told of that and of a cycle until its plan is sound", async () => {
    const script = ({ body }) => {
      const told = body.messages.map(({ content }) => content).join("\n");
      if (told.includes("is a cycle")) return planWith(planned("a"));
      if (told.includes('additional properties: "run"'))
        return planWith(planned("a", { after: ["b"] }), planned("b", { after: ["a"] }));
      return planWith(planned("a", { run: "touch ran" }));
    };
    const board = await withAgent(script);
    const { card, draft } = await board.api.startPlanning({ goal: "Add export.", wait: 60 });
    expect([card.attempts, draft.cards]).toMatchObject([3, [{ run: null }]]);
    expect((await board.api.listSwarms({})).swarms).toHaveLength(1);
  });

  test("leaves no branch in a repository, though its profile can write", async () => {
    const board = await withAgent(() => planWith(planned("a")), { profile: { tools: ["read", "write"] } });
    const repo = repositoryIn(board.dir);
    const { card, draft } = await board.api.startPlanning({ goal: "Add export.", cwd: repo.dir, wait: 60 });
    expect([card.status, card.changed, draft.status]).toEqual(["done", false, "draft"]);
    expect([repo.branches(), repo.worktrees()]).toEqual([["main"], 1]);
    await expect(board.api.mergeSwarm({ id: card.swarmId })).rejects.toThrow("no done card changed a file");
  });

  test("is `muster draft` on the command line", async () => {
    const { model } = await withAgent(() => planWith(planned("a")));
    const user = newUser({ endpoints: { local: { url: model.url } }, profiles: { agent: { model: "local/m" } } });
    const { code, stdout, stderr } = await user.muster(["draft", "Add export."]).ended;
    expect([code, stdout, stderr]).toEqual([
      0,
      expect.stringContaining("Export is a draft: 1 card, about 30s."),
      expect.stringContaining("muster start"),
    ]);
  });

  test("that has failed is retried with the command that `muster draft` prints", async () => {
    const { model } = await withAgent(() => ({ calls: [call("fail", { reason: "Too vague." })] }));
    const user = newUser({ endpoints: { local: { url: model.url } }, profiles: { agent: { model: "local/m" } } });
    const { api } = await user.serve();
    const { code, stderr } = await user.muster(["draft", "Add export."]).ended;
    const [, id] = /Too vague\.\n`muster retry (\w+)`/.exec(stderr);
    model.script = () => planWith(planned("a"));
    await api.retryCard({ id });
    expect([code, (await api.getPlanning({ id, wait: 60 })).draft.title]).toEqual([1, "Export"]);
  });
});
