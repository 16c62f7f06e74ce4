import { expect, test } from "vitest";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";
import { boardWithTokens, job } from "../support/tokens";
import { idIn, overHttp } from "./client";

async function agentOn(profiles) {
  const board = await boardWithTokens({ profiles });
  return { board, mcp: await overHttp(board.server.url, (await board.as("agent")).token) };
}

test("an agent reads why its card failed, retries it and reads its diff, and does none of that to another's", async () => {
  const tried = `${tempDir()}/tried`;
  const command = `test -e ${tried} || { touch ${tried}; seq 6000; echo no luck; exit 1; }; seq 3 > new.txt; echo Counted.`;
  const { board, mcp } = await agentOn({ shaky: { command, attempts: 1, sandbox: false } });
  await board.api.changeBoard({ name: "default", dir: repositoryIn(tempDir()).dir });
  const plan = { workspace: "worktree", cards: [job("a", { profile: "shaky" })] };
  const swarm = idIn(await mcp.use("submit_plan", { plan }));
  const [{ id }] = (await board.api.getSwarm({ id: swarm })).cards;
  expect(await mcp.use("log", { id })).toMatch(/failed.*"offset":0.*\n6000\nno luck/s);
  const [first, offset] = /^(.*)\n\[There is more.*"offset":(\d+)/s
    .exec(await mcp.use("log", { id, offset: 0 }))
    .slice(1);
  const whole = first + (await mcp.use("log", { id, offset: Number(offset) }));
  expect(whole).toContain(Array.from({ length: 6000 }, (_, at) => at + 1).join("\n"));

  const stranger = await overHttp(board.server.url, (await board.as("agent")).token);
  for (const tool of ["log", "diff", "retry"]) await expect(stranger.use(tool, { id })).rejects.toThrow(/own|created/);

  expect(await mcp.use("retry", { id: swarm })).toContain("is done");
  expect(await mcp.use("diff", { id, stat: true })).toBe("1 file changed, +3 -0\nnew.txt +3 -0");
  expect(await mcp.use("diff", { id: swarm })).toMatch(/new\.txt \+3 -0\n\ndiff --git.*\n\+3\n/s);
  expect(await mcp.use("comment", { id, text: "Hm." })).toMatch(/nobody will read.*request-changes/);
  await board.api.dropCard({ id });
  expect(await mcp.use("show", { id })).toMatch(/was dropped.*Before the drop, its worker said: Counted/s);
  expect(await mcp.use("list", {})).toMatch(/: 1 dropped$/);
});

test("a swarm that a cancelled card holds has stopped short, and has not failed", async () => {
  const { board, mcp } = await agentOn({ slow: { command: "sleep 600", sandbox: false } });
  const id = idIn(await mcp.use("submit_plan", { plan: { cards: [job("a", { profile: "slow" })] }, wait: 0 }));
  await board.api.cancelCard({ id: (await board.api.getSwarm({ id })).cards[0].id });
  expect(await mcp.use("wait", { id })).toContain("stopped short, because cards were cancelled: 1 cancelled.");
  expect(await mcp.use("list", { status: "stopped" })).toMatch(new RegExp(`^${id} stopped `));
});

test("a saved plan is offered with its inputs, and started", async () => {
  const { board, mcp } = await agentOn();
  const plan = { inputs: { who: { description: "A name." } }, cards: [{ run: 'echo "Hi, $MUSTER_INPUT_WHO."' }] };
  await board.api.savePlan({ name: "greet", plan });
  const { description } = (await mcp.listTools()).tools.find(({ name }) => name === "start_plan");
  expect(description).toMatch(/- greet.*\n {2}- who \(required\): A name\./);
  await expect(mcp.use("start_plan", { name: "greet" })).rejects.toThrow('"who" needs a value');
  expect(await mcp.use("start_plan", { name: "greet", inputs: { who: "Ann" } })).toContain("Hi, Ann.");
});

test("an agent is offered the owner's keys less exactly those that it would be refused", async () => {
  const { board, mcp } = await agentOn();
  const planOf = async (client) =>
    (await client.listTools()).tools.find(({ name }) => name === "submit_plan").inputSchema.properties.plan.properties;
  const [offered, all] = [
    await planOf(mcp),
    await planOf(await overHttp(board.server.url, (await board.as("owner")).token)),
  ];
  const lacking = (some, whole) => Object.keys(whole).filter((key) => !(key in some));
  const ofPlan = { dir: ".", base: "main", setup: "true", copy: ["a"], check: "true", protect: ["a"], holdout: ["b"] };
  const forOwner = { ...ofPlan, rehearse: false, sandbox: false };
  const ofCard = { run: "true", model: "a/b", sandbox: false, status: "done" };
  expect(lacking(offered, all)).toEqual(Object.keys(forOwner));
  expect(lacking(offered.cards.items.properties, all.cards.items.properties)).toEqual(Object.keys(ofCard));
  expect(offered.workspace.enum).toEqual(["scratch", "worktree"]);
  for (const [key, value] of Object.entries(forOwner)) {
    const plan = { [key]: value, cards: [job("a")] };
    await expect(mcp.use("submit_plan", { plan })).rejects.toThrow(`Only the owner may set "${key}"`);
  }
});
