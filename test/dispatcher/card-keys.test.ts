import { describe, expect, test } from "vitest";
import { CARD_KEYS, termsSchema } from "../../lib/board/card-keys";
import { readSettings } from "../../lib/cli/editing/settings";
import { contract } from "../../lib/contract";
import { cardViewSchema } from "../../lib/contract/views";
import { archiveOf, bring } from "../archives/support";
import { card, openBoard } from "../support/board";
import { tempDir } from "../support/temp";

const config = {
  endpoints: {
    local: { url: "http://127.0.0.1:1/v1" },
    locked: { url: "http://127.0.0.1:1/v1", keyEnv: "UNSET_KEY" },
  },
  profiles: { writer: { model: "local/a" }, critic: { model: "local/a" }, hand: { command: "true" } },
};

/** Between them, these must set every key. One card cannot, because some keys exclude others. */
const SAMPLES = {
  "an agent's card": {
    key: "subject",
    title: "The subject",
    prompt: "Do it.",
    profile: "writer",
    model: "local/b",
    after: ["first"],
    bestOf: 3,
    priority: -3,
    estimate: 90.5,
    attempts: 4,
    timeout: 600,
    budget: { tokens: 1000, usd: 0.25 },
    check: "npm test",
    output: { type: "object", required: ["answer"] },
    review: "critic",
    rounds: 5,
    owns: ["src", "*.md"],
    protect: ["migrations"],
    peers: ["first"],
    url: "https://example.com/issues/1",
    sandbox: { network: ["example.com"], read: ["~/data"] },
  },
  "a command that is done": { key: "subject", run: "echo done", review: true, status: "done" },
  "a command for each item": { key: "subject", run: "echo $MUSTER_ITEM", after: ["first"], each: "first.files" },
  "a card of zeros and empty lists": {
    key: "subject",
    prompt: "Look.",
    profile: "writer",
    estimate: 0,
    budget: { usd: 0 },
    output: {},
    review: "critic",
    rounds: 0,
    owns: [],
    protect: [],
    peers: [],
    sandbox: false,
  },
};

const planWith = (subject, topology = "hybrid") => ({ topology, cards: [card("first"), subject] });
/** `protect` needs a directory for its worktrees, and a template does not keep a plan's. */
async function boardWithDirectory() {
  const board = await openBoard(config);
  await board.api.changeBoard({ name: "default", dir: tempDir() });
  return board;
}
const draftWith = async (subject) => (await boardWithDirectory()).start(planWith(subject), { draft: true });
const subjectIn = ({ plan }) => plan.phases[0].cards.find(({ key }) => key === "subject");
const exported = async (swarm) => subjectIn(await swarm.do("getSwarmPlan"));
const only = (keys, object) => Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)));
const EDITABLE = Object.keys(CARD_KEYS).filter((key) => key in contract.editCard.input.shape);

test("the samples set every key of a card", () => {
  expect(Object.keys(Object.assign({}, ...Object.values(SAMPLES))).sort()).toEqual(Object.keys(CARD_KEYS).sort());
});

describe.each(Object.entries(SAMPLES))("%s keeps every key", (_, sample) => {
  test("through a plan, an archive, a template, a rerun, an import and an undone deletion, in turn", async () => {
    const planned = await draftWith(sample);
    expect(await exported(planned), "plan").toEqual(sample);

    const board = await boardWithDirectory();
    const { api } = board;
    await bring(board, await archiveOf(planned));
    expect(await exported(board.swarm(planned.id)), "archive").toEqual(sample);

    await api.saveTemplate({ name: "kept", swarm: planned.id });
    const filled = await board.start((await api.fillTemplate({ name: "kept" })).plan, { draft: true });
    expect(await exported(filled), "template").toEqual(sample);

    const rerun = board.swarm((await filled.do("rerunSwarm", undefined, { draft: true })).id);
    expect(await exported(rerun), "rerun").toEqual(sample);

    const content = btoa(JSON.stringify((await rerun.do("getSwarmPlan")).plan));
    const imported = board.swarm((await api.importPlan({ name: "plan.json", content, allowCommands: true })).swarm.id);
    expect(await exported(imported), "import").toEqual(sample);

    await imported.add((await imported.do("deleteCard", "subject")).card);
    await imported.do("deleteCard", "subject");
    await api.restoreFromTrash({ entry: "card:subject" });
    await board.restart();
    expect(await exported(imported), "undo").toEqual(sample);
  });

  test("in the API's view", async () => {
    const detail = await (await draftWith(sample)).card("subject");
    const { after, status, ...own } = sample;
    expect(detail.planned).toEqual(own);
    expect(detail).toMatchObject(
      only(
        Object.keys(termsSchema.shape).filter((key) => !(key in cardViewSchema.shape)),
        sample,
      ),
    );
  });

  test("through an edit from the command line, and an edit of another key", async () => {
    const swarm = await draftWith({ key: "subject", prompt: "To be replaced." });
    const changes = only(EDITABLE, sample);
    const settings = Object.entries(changes).flatMap(([key, value]) =>
      [value].flat().map((item) => `${key}=${typeof item === "string" ? item : JSON.stringify(item)}`),
    );
    // The command line has no way to write an empty list.
    const empty = Object.fromEntries(Object.entries(changes).filter(([, value]) => value.length === 0));
    await swarm.do("editCard", "subject", { ...readSettings(settings), ...empty, unset: "prompt" });
    const kept = { key: "subject", ...(changes.each && { after: sample.after }) };
    const expected = { ...kept, ...changes };
    expect(await exported(swarm)).toEqual(expected);

    await swarm.do("editCard", "subject", { title: "Renamed" });
    expect(await exported(swarm)).toEqual({ ...expected, title: "Renamed" });
    await swarm.do("editCard", "subject", { title: "Bare", unset: EDITABLE });
    expect(await exported(swarm)).toEqual({ ...kept, title: "Bare" });
  });
});

test("an archive from before a term existed is read without it", async () => {
  const swarm = await draftWith(card("subject", { owns: ["src"] }));
  const archive = await archiveOf(swarm);
  for (const each of archive.swarms[0].cards) delete each.peers;
  const board = await openBoard(config);
  await bring(board, archive);
  expect(await board.swarm(swarm.id).card("subject")).toMatchObject({ owns: ["src"], peers: null });
});

describe("a faulty card is refused alike in a plan, when it is added and when it is edited", () => {
  const AGENT = { prompt: "Do it.", profile: "writer" };
  const RUN = { run: "true" };
  const refusalOf = (attempt) =>
    attempt.then(expect.unreachable, ({ code, faults }) => ({ code, said: faults.map(({ message }) => message) }));

  /** `subject` is queued behind the one worker, and is `faulty` once it has been edited. */
  async function refusals(faulty, swarm) {
    const edit = await refusalOf(swarm.do("editCard", "subject", { ...faulty, unset: EDITABLE }));
    expect(await exported(swarm)).toEqual(card("subject"));
    await swarm.do("deleteCard", "subject");
    return { edit, add: await refusalOf(swarm.add({ key: "subject", ...faulty })) };
  }

  test.each([
    ["says nothing to do", { profile: "writer" }],
    ['has an empty "run"', { title: "T", run: " " }],
    ['has both a "profile" and a "run"', { ...AGENT, ...RUN }],
    ["has nobody to do it", { prompt: "Do it." }],
    ['Did you mean "writer"?', { ...AGENT, profile: "writter" }],
    ['Did you mean "critic"?', { ...RUN, review: "critik" }],
    ['takes no "model"', { ...RUN, model: "local/a" }],
    ['takes no "model"', { ...AGENT, profile: "hand", model: "local/a" }],
    ["nowhere", { ...AGENT, model: "nowhere/a" }],
    ["needs the variable UNSET_KEY", { ...AGENT, model: "locked/a" }],
    ["has no price", { ...AGENT, budget: { usd: 1 } }],
    ['"attempts" must be', { ...RUN, attempts: 0 }],
    ["longer than zero", { ...RUN, timeout: 0 }],
    ['"check" is empty', { ...RUN, check: " " }],
    ["is not a JSON Schema", { ...RUN, output: { type: "thing" } }],
    ["applies only to a reviewing profile", { ...RUN, rounds: 1 }],
    ["cannot be owned", { ...RUN, owns: "../up" }],
    ['"owns" has more than', { ...RUN, owns: Array.from({ length: 201 }, (_, index) => `file${index}`) }],
    ['No card "nobody"', { ...RUN, peers: "nobody" }],
    ['Did you mean "first"?', { ...RUN, peers: "firts" }],
    ["cannot be its own peer", { ...RUN, peers: "subject" }],
    ['"topology: hybrid"', { ...RUN, peers: "first" }, "centralized"],
  ])("%s", async (words, faulty, topology?) => {
    const board = await openBoard(config);
    const refusal = { code: "bad_input", said: [expect.stringContaining(words)] };
    const plan = await refusalOf(board.start(planWith({ key: "subject", ...faulty }, topology)));
    const swarm = await board.start({ ...planWith(card("subject"), topology), workers: 1 });
    expect({ plan, ...(await refusals(faulty, swarm)) }).toEqual({ plan: refusal, add: refusal, edit: refusal });
  });
});

test.each([
  ["Two phases are named", { name: "Two" }],
  ["needs 2 done but has 1 card", { need: 2 }],
  ["a may be cancelled", { need: 1 }],
])("a faulty phase is refused alike in a plan and in an edit: %s", async (words, faulty) => {
  const board = await openBoard();
  const plan = (settings) => ({
    phases: [
      { name: "One", cards: [card("a")], ...settings },
      { name: "Two", cards: [card("b", { after: "a" })] },
    ],
  });
  await expect(board.start(plan(faulty))).rejects.toThrow(words);
  const { phases } = await board.api.createSwarm({ plan: plan({}), draft: true });
  await expect(board.api.editPhase({ id: phases[0].id, ...faulty })).rejects.toThrow(words);
});

test("no edit leaves a peer that a plan could not name", async () => {
  const swarm = await draftWith(card("subject", { peers: ["first"] }));
  await expect(swarm.do("deleteCard", "first")).rejects.toThrow('first is among the "peers" of subject');
  await expect(swarm.do("editCard", "first", { key: "renamed" })).rejects.toThrow('Unknown key "key"');
  for (const change of [{ topology: "centralized" }, { unset: "topology" }]) {
    await expect(swarm.do("editSwarm", undefined, change)).rejects.toThrow("Unset it on subject first");
  }
  await swarm.do("rerunSwarm", undefined, { draft: true });

  await swarm.do("editCard", "subject", { unset: "peers" });
  await swarm.do("deleteCard", "first");
  expect(await swarm.do("editSwarm", undefined, { unset: "topology" })).toMatchObject({ topology: "centralized" });
});
