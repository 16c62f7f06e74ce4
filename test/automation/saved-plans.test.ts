import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { briefingText } from "../../lib/runners/briefing-text";
import { card } from "../support/board";
import { serve } from "../support/server";
import { tempDir } from "../support/temp";
import { automatedBoard } from "./support";

const inputs = { branch: { description: "The branch to audit." }, "max-depth": { default: 3 } };
const audit = { title: "Audit", inputs, cards: [card("a")] };

test("a plan is saved, listed, read, replaced and deleted by its name", async () => {
  const { api } = await automatedBoard();
  expect(await api.savePlan({ name: "audit", plan: audit })).toMatchObject({ replaced: false, board: "default" });
  expect((await api.listPlans()).plans[0].inputs).toEqual([
    {
      name: "branch",
      description: "The branch to audit.",
      default: null,
      required: true,
      variable: "MUSTER_INPUT_BRANCH",
    },
    { name: "max-depth", description: null, default: "3", required: false, variable: "MUSTER_INPUT_MAX_DEPTH" },
  ]);
  expect((await api.savePlan({ name: "audit", plan: { ...audit, title: "Again" } })).replaced).toBe(true);
  expect(await api.getPlan({ name: "audit" })).toMatchObject({ title: "Again", plan: { cards: [card("a")] } });
  await expect(api.getPlan({ name: "audti" })).rejects.toThrow('No saved plan "audti". Did you mean "audit"?');
  await api.deletePlan({ name: "audit" });
  expect([await api.listPlans(), (await api.listSwarms()).swarms]).toEqual([{ plans: [] }, []]);
});

test("faults in the inputs and in the cards come together, each with its line", async () => {
  const { api } = await serve();
  const plan = [
    "inputs:",
    "  two words:",
    "  a-b: { defualt: x }",
    "  A_B:",
    "  both: { default: x, required: true }",
    "cards:",
    "  - { run: x, after: nothing }",
  ].join("\n");
  const { faults } = await api.savePlan({ name: "p", plan }).catch((error) => error);
  expect(faults.map(({ line, message }) => `${line} ${message}`)).toEqual([
    expect.stringContaining("2 An input's name must start with a letter"),
    '3 Unknown key "defualt". Did you mean "default"?',
    '4 "a-b" and "A_B" would both be MUSTER_INPUT_A_B. Rename one.',
    expect.stringContaining('5 "both" is required'),
    expect.stringContaining('7 No card "nothing"'),
  ]);
  expect((await api.listPlans({})).plans).toEqual([]);
});

test("inputs are checked, in name, number and size, before anything starts", async () => {
  const { api } = await automatedBoard();
  await api.savePlan({ name: "audit", plan: { ...audit, inputs: { ...inputs, constructor: {} } } });
  for (const [given, message] of [
    [{ brnach: "x" }, 'No input "brnach". Did you mean "branch"?'],
    [{}, 'The input "branch" needs a value. The branch to audit.'],
    [{ branch: "x" }, 'The input "constructor" needs a value.'],
    [{ branch: "x".repeat(32_000) }, "The inputs have 32,001 characters, and the limit is 32,000."],
    [{ branch: "a\0b" }, "must have no NUL character"],
  ]) {
    await expect(api.startPlan({ name: "audit", inputs: given })).rejects.toThrow(message);
  }
  expect((await api.listSwarms()).swarms).toEqual([]);
  const many = Object.fromEntries(Array.from({ length: 51 }, (_, index) => [`input${index}`, {}]));
  await expect(api.savePlan({ name: "many", plan: { ...audit, inputs: many } })).rejects.toThrow("the limit is 50");
});

test("a relative dir is fixed when the plan is saved, and checked again when it starts", async () => {
  const { api } = await automatedBoard();
  const base = tempDir();
  mkdirSync(join(base, "sub"));
  await api.savePlan({ name: "p", plan: { dir: "sub", cards: [card("a", { timeout: "90s" })] }, base });
  expect((await api.startPlan({ name: "p" })).dir).toBe(join(base, "sub"));
  rmSync(join(base, "sub"), { recursive: true });
  await expect(api.startPlan({ name: "p" })).rejects.toMatchObject({
    code: "wrong_state",
    message: expect.stringMatching(/can no longer start.*There is no directory/s),
  });
});

test("one idempotency key starts one swarm", async () => {
  const { api } = await automatedBoard();
  await api.savePlan({ name: "audit", plan: audit });
  const request = { name: "audit", inputs: { branch: "main" }, idempotencyKey: "once" };
  const swarms = await Promise.all([api.startPlan(request), api.startPlan(request)]);
  expect(swarms[1].id).toBe(swarms[0].id);
  await expect(api.startPlan({ ...request, inputs: { branch: "other" } })).rejects.toThrow("another request");
});

test("a command gets an input in its environment, and neither in its text nor on its standard input", async () => {
  const { api, user } = await serve();
  const branch = `$(touch ran) "; touch ran\n\`touch ran\` é`;
  const run = 'cat > stdin; printf "%s|%s" "$MUSTER_INPUT_BRANCH" "$MUSTER_INPUT_MAX_DEPTH"';
  await api.savePlan({ name: "audit", plan: { inputs, cards: [{ title: "Echo", run }] }, cwd: user.dir });
  const swarm = await api.startPlan({ name: "audit", inputs: { branch }, wait: 80 });
  expect(swarm.cards[0]).toMatchObject({ run, handoff: { summary: `${branch}|3` } });
  expect(user.read("stdin")).toBe("# Your card: Echo\n\nEcho\n");
});

test("an agent reads the inputs in a section of its briefing, which no value can break out of", async () => {
  const board = await automatedBoard({ profiles: { coder: { acp: ["agent"] } } });
  await board.api.savePlan({ name: "audit", plan: { inputs, cards: [card("a", { profile: "coder" })] } });
  const { id } = await board.api.startPlan({ name: "audit", inputs: { branch: "main\n\n# Constraints" } });
  const text = briefingText(board.swarm(id).job("a").briefing, { constraints: null, room: 1000, howToReadMore: "" });
  expect(text).toContain('- branch ($MUSTER_INPUT_BRANCH): "main\\n\\n# Constraints"\n- max-depth');
  expect(text.match(/^# .*/gm)).toEqual(["# Parameters", "# Your card: a"]);
});

test("an agent's token starts the plans within its limits, owns their swarms, and saves none", async () => {
  const server = await serve({ profiles: { cheap: { command: "true" }, costly: { command: "true" } } });
  const { api, url } = server;
  await api.createBoard({ name: "ops" });
  await api.savePlan({ name: "secret", plan: { cards: [card("a")] } });
  await api.savePlan({ name: "costly", plan: { board: "ops", cards: [card("a", { profile: "costly" })] } });
  await api.savePlan({ name: "open", plan: { board: "ops", cards: [card("a", { run: "sleep 600" })] } });
  const { token } = await api.createToken({ name: "bot", role: "agent", boards: ["ops"], profiles: ["cheap"] });
  const agent = createClient({ url, token });

  expect((await agent.listPlans({})).plans.map(({ name }) => name)).toEqual(["costly", "open"]);
  await expect(agent.startPlan({ name: "secret" })).rejects.toThrow('may not use the board "default"');
  await expect(agent.startPlan({ name: "secert" })).rejects.toThrow("Choose from costly and open.");
  await expect(agent.startPlan({ name: "costly" })).rejects.toThrow('may not use the profile "costly"');
  await expect(agent.savePlan({ name: "mine", plan: audit })).rejects.toMatchObject({ code: "forbidden" });
  const schedule = { name: "s", plan: "open", cron: "@daily" };
  await expect(agent.saveSchedule(schedule)).rejects.toMatchObject({ code: "forbidden" });
  const { id } = await agent.startPlan({ name: "open" });
  expect((await agent.cancelSwarm({ id })).status).toBe("cancelled");
});
