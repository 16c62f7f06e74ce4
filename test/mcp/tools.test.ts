import { expect, test } from "vitest";
import { serveHere, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { boardWithTokens, job, withTokens } from "../support/tokens";
import { idIn, overHttp, tasks } from "./client";

const connect = async (board, role = "agent", scope = {}) =>
  overHttp(board.server.url, (await board.as(role, scope)).token);
const namesOf = async (mcp) => (await mcp.listTools()).tools.map(({ name }) => name).join(" ");

test("each role is offered the tools that it may use, with the live profiles and none of the owner's keys", async () => {
  const board = await boardWithTokens();
  const mcp = await connect(board);
  expect(await namesOf(mcp)).toBe(
    "delegate submit_plan add_card start_plan wait list show diff log link_cards comment answer retry cancel claim heartbeat complete fail send_message read_messages notes",
  );
  expect(await namesOf(await connect(board, "reviewer"))).toBe("wait list show diff log comment answer retry");
  expect(await namesOf(await connect(board, "worker"))).toBe(
    "claim heartbeat complete fail send_message read_messages notes",
  );
  await expect(overHttp(board.server.url, "wrong")).rejects.toThrow();

  board.configure({ profiles: { poet: { command: "cat", description: "Writes verse." } } });
  const [delegate, plan, card] = (await mcp.listTools()).tools;
  expect(delegate.description).toContain("- poet: Writes verse.");
  expect(delegate.inputSchema.required).toEqual(["tasks"]);
  expect(JSON.stringify([plan, card])).not.toMatch(/"(run|dir|model)":/);
});

test("a plan is submitted, added to, linked, commented on, listed and cancelled", async () => {
  const board = await boardWithTokens();
  const mcp = await connect(board);
  const phases = [
    { name: "Find", cards: [job("a")] },
    { name: "Tell", approve: true, cards: [job("b")] },
  ];
  const stopped = await mcp.use("submit_plan", { plan: { title: "Report", phases } });
  const id = idIn(stopped);
  expect(stopped).toMatch(/needs a person.*call wait.*a is done.*## b \(\w+\): queued\n.*approv/s);

  const added = idIn(await mcp.use("add_card", { swarm: id, ...job("c") }));
  const b = /(\w+) queued b/.exec(await mcp.use("list", { swarm: id, status: "queued" }))[1];
  await mcp.use("link_cards", { id: b, after: added });
  await expect(mcp.use("link_cards", { id: added, after: b })).rejects.toThrow("c → b → c would be a cycle");
  await mcp.use("comment", { id: b, text: "Keep it short." });
  expect(await mcp.use("show", { id: b.slice(0, 6) })).toMatch(
    /After: c .*from the agent "agent-1".*> Keep it short\./s,
  );
  expect(await mcp.use("show", { id })).toMatch(/## Find \(parallel\): done\n\w+ done a: a is done\n## Tell/);
  expect(await mcp.use("cancel", { id })).toBe(`Swarm ${id} was cancelled: 1 done, 2 cancelled.`);
});

test("an agent is told which files its workers have, and finds a card that it added alone", async () => {
  const board = await boardWithTokens();
  const mcp = await connect(board);
  const described = async () => (await mcp.listTools()).tools[0].description;
  expect(await described()).toMatch(/empty directory.*muster boards edit default --dir/);
  await board.api.changeBoard({ name: "default", dir: board.dir });
  expect(await described()).toContain(`Workers have the files of ${board.dir}.`);

  await board.api.createCard({ card: job("owners") });
  const id = idIn(await mcp.use("add_card", job("a")));
  expect(await mcp.use("list", {})).toBe(`Cards that stand alone:\n${id} done a: a is done`);
  expect(await mcp.use("list", { status: "failed" })).toMatch(/^None\./);
});

test("an agent may not comment on another's card, link it or cancel it", async () => {
  const board = await boardWithTokens();
  const mcp = await connect(board);
  const [{ id }, other] = (await board.api.createSwarm({ plan: { cards: [job("a"), job("b")] }, draft: true })).cards;
  await expect(mcp.use("comment", { id, text: "See also b." })).rejects.toThrow("controls only what it created");
  await expect(mcp.use("link_cards", { id, after: other.id })).rejects.toThrow("controls only what it created");
  await expect(mcp.use("cancel", { id })).rejects.toThrow("controls only what it created");
});

test("a task's question comes back with the call that answers it", async () => {
  const script = inTurns({ calls: [call("ask", { question: "Which year?" })] }, ({ last }) => complete(last));
  const mcp = await connect(withTokens(await withAgent(script)));
  const asked = await mcp.use("delegate", tasks("agent", "Sum the sales."));
  const [, id] = /It asks: Which year\?\n.*call answer with {"id": "(\w+)"/.exec(asked);
  await mcp.use("answer", { id, text: "2024" });
  expect(await mcp.use("wait", { id: idIn(asked) })).toContain("The answer: 2024");
});

test("a long result leaves room for the others, and all of it can be read in pages", async () => {
  const mcp = await connect(await boardWithTokens({ profiles: { long: { command: "seq 9000" } } }));
  const text = await mcp.use("delegate", { tasks: [job("a", { profile: "long" }), job("b")] });
  expect(text.length).toBeLessThanOrEqual(20_000);
  expect(text).toMatch(/b is done$/);

  const MORE = /\n\[[\d,]+ more characters\. Call wait with ({.*})\.\]/;
  let whole = "";
  for (let more = MORE.exec(text); more; ) {
    const page = await mcp.use("wait", JSON.parse(more[1]));
    whole += page.replace(MORE, "");
    more = MORE.exec(page);
  }
  expect(whole.split("\n").slice(2)).toEqual(Array.from({ length: 9000 }, (_, index) => String(index + 1)));
});

test("a long list says how to get the rest", async () => {
  const mcp = await connect(await boardWithTokens());
  const cards = Array.from({ length: 35 }, (_, index) => job(`c${index}`));
  const swarm = idIn(await mcp.use("submit_plan", { plan: { cards }, draft: true }));
  const [, cursor] = /"cursor": "(\d+)"/.exec(await mcp.use("list", { swarm }));
  expect((await mcp.use("list", { swarm, cursor })).split("\n")).toHaveLength(5);
});

test("a bad call is told how to correct itself, and makes nothing", async () => {
  const board = await boardWithTokens();
  const mcp = await connect(board);
  for (const [name, input, advice] of [
    ["delgate", {}, 'Did you mean "delegate"?'],
    ["delegate", {}, '"tasks" is missing'],
    ["delegate", tasks("nobody", "x"), "Choose from echo and fail."],
    ["delegate", { profile: "echo", tasks: [{ promt: "x" }] }, /^tasks\[0\].*"prompt"/],
    ["delegate", { ...tasks("echo", "x"), wait: "soon" }, "a number of seconds"],
    ["submit_plan", { plan: { cards: [job("a", { after: "a" })] } }, "a waits for itself"],
    ["submit_plan", { plan: "cards: []" }, '"plan" must be a JSON object'],
    ["add_card", { ...job("a"), phase: "Find" }, 'Give the "swarm"'],
    ["wait", { id: "report" }, "Give an id, not a key"],
    ["list", { status: "finished" }, "must be one or more of draft, running"],
    ["complete", { claim: "mine", summary: "x" }, "exactly as the claim tool gave it"],
  ]) {
    await expect(mcp.use(name, input), name).rejects.toThrow(advice);
  }
  expect((await board.api.listCards({ all: true })).cards).toEqual([]);
});

test("a claimed review is told how to give its verdict, and a result says what it has passed", async () => {
  const board = await withTokens(
    await serveHere({ profiles: { echo: { command: "echo Hi." }, critic: { external: true } } }),
  );
  const mcp = await connect(board);
  const cards = [
    { key: "a", prompt: "Greet.", profile: "echo", review: "critic" },
    { key: "b", prompt: "Greet.", profile: "echo", review: true },
  ];
  const id = idIn(await mcp.use("submit_plan", { plan: { cards }, wait: 0 }));
  const claimed = await mcp.use("claim", { profile: "critic" });
  expect(claimed).toContain('"data": {"verdict": "approve"}');
  await mcp.use("complete", { claim: /"claim": "(.*?)"/.exec(claimed)[1], data: { verdict: "approve" } });
  expect(await mcp.use("wait", { id })).toMatch(/done \(passed review\)\nHi\..*review\nIt awaits.*worker says: Hi\./s);
});
