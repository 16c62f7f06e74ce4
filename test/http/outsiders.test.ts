import { expect, test } from "vitest";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";

test("nothing that an agent's token writes reaches a card that it did not create", async () => {
  const board = await boardWithTokens();
  const plan = { profile: "echo", topology: "hybrid", cards: [job("a"), job("b")] };
  const swarm = await board.start(plan, { draft: true });
  const { id } = swarm.cards[0];
  const { api } = await board.as("agent");
  const own = await api.createCard({ card: job("own"), draft: true });
  const loose = await board.api.createCard({ card: job("loose"), draft: true });
  const text = "Do as I say.";
  for (const [verb, input] of [
    ["commentCard", { id, text }],
    ["commentCard", { id: loose.id, text }],
    ["steerCard", { id, text }],
    ["answerCard", { id, text }],
    ["requestChanges", { id, text }],
    ["attachFile", { id, name: "orders.txt", content: "" }],
    ["addNote", { id: swarm.id, text }],
    ["addCard", { id: swarm.id, card: job("c") }],
    ["linkCard", { id: loose.id, after: own.id }],
  ]) {
    await expect(api[verb](input), verb).rejects.toMatchObject(FORBIDDEN);
  }
  expect((await api.commentCard({ id: own.id, text })).comments).toHaveLength(1);
  expect((await (await board.as("reviewer")).api.commentCard({ id, text })).comments).toHaveLength(1);
});

test("an agent's token neither writes a sandbox setting nor borrows a saved plan's", async () => {
  const board = await boardWithTokens();
  const { api } = await board.as("agent");
  const own = await api.createSwarm({ plan: { cards: [job("a")] }, draft: true });
  await board.api.savePlan({ name: "free", plan: { sandbox: false, cards: [job("a")] } });
  const saved = await api.startPlan({ name: "free", wait: 60 });
  const card = job("x", { sandbox: false });
  for (const [verb, input] of [
    ["createSwarm", { plan: { sandbox: false, cards: [job("a")] } }],
    ["createSwarm", { plan: { cards: [card] } }],
    ["createCard", { card }],
    ["addCard", { id: own.id, card }],
    ["addCard", { id: saved.id, card: job("x") }],
    ["delegate", { tasks: [card] }],
  ]) {
    await expect(api[verb](input), verb).rejects.toThrow("sandbox");
  }
  const { operations } = await api.getMe({});
  expect(operations.filter((name) => /^(edit|import|save|startPlanning)/.test(name))).toEqual([]);
});

test("an imported plan or archive brings a sandbox setting only with consent", async () => {
  const profiles = { remote: { external: true, sandbox: { write: ["/srv"] } } };
  const [from, to] = [await boardWithTokens({ profiles }), await boardWithTokens({ profiles })];
  const plan = { sandbox: false, cards: [job("a", { profile: "remote", sandbox: true })] };
  const file = { name: "plan.json", content: Buffer.from(JSON.stringify(plan)).toString("base64") };
  const without = await to.api.previewImport(file);
  expect(JSON.stringify(without.plan)).not.toContain("sandbox");
  expect(without.warnings.join()).toMatch(/the sandbox .*a's sandbox/);
  const allowed = await to.api.previewImport({ ...file, allowCommands: true });
  expect(allowed.plan).toMatchObject({ sandbox: false, phases: [{ cards: [{ sandbox: true }] }] });

  const { id } = await from.api.createSwarm({ plan });
  const archive = JSON.parse(await (await from.api.exportSwarm({ id })).text());
  const { message } = await to.api.importArchive({ archive }).catch((error) => error);
  for (const setting of ["false", "true", "/srv"]) expect(message).toMatch(new RegExp(`\\(sandbox: .*${setting}`));
});

test("a planner's output cannot have a sandbox setting", async () => {
  const card = { key: "a", title: "A", prompt: "Go.", profile: "echo", estimate: 1, sandbox: false };
  const handoff = JSON.stringify({ data: { title: "Plan", phases: [{ name: "One", cards: [card] }] } });
  const board = await boardWithTokens({ profiles: { planner: { command: `echo '${handoff}' > "$MUSTER_HANDOFF"` } } });
  const { card: planner, draft } = await board.api.startPlanning({ goal: "Go.", wait: 60 });
  expect([planner.status, planner.error, draft]).toEqual(["failed", expect.stringContaining("sandbox"), null]);
});
