import { existsSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { SIZES } from "../../lib/board/limits";
import { automatedBoard, openReceiver } from "../automation/support";
import { card, openBoard } from "../support/board";
import { tempDir } from "../support/temp";
import { archiveOf, asRun, bring, busySwarm, config, finishWithFile, meter, textOf, viewsOf } from "./support";

test("a running swarm comes in paused with its live run interrupted, and goes on when it is resumed", async () => {
  const swarm = await busySwarm();
  const there = await openBoard();
  expect((await bring(there, await archiveOf(swarm))).swarms).toMatchObject([{ status: "paused", cards: 6 }]);
  await there.restart();
  const copy = there.swarm(swarm.id);
  expect(await copy.card("lead")).toMatchObject({ status: "blocked", runs: [{ outcome: "interrupted" }] });
  await copy.do("retryCard", "lead");
  expect(there.history).toEqual([]);

  await copy.do("resumeSwarm");
  const { attempts, feedback, children, messages } = copy.job("lead").briefing;
  expect([attempts, children]).toMatchObject([[], [{ key: "kid", summary: "result of kid" }]]);
  expect([feedback[0], readFileSync(messages[0].artifact, "utf8")]).toEqual([expect.stringContaining("gap"), "sketch"]);
  await copy.finish("lead");
  const [artifact] = copy.job("pack").briefing.inputs[0].artifacts;
  expect([artifact.startsWith(there.home.root), readFileSync(artifact, "hex")]).toEqual([true, "00fffe01"]);
  await copy.finishAll();
  expect(await copy.status()).toBe("done");
});

test("messages, notes, reviews and attachments come over, into a home that has some of its own", async () => {
  const swarm = await busySwarm();
  await swarm.finishAll();
  const there = await openBoard(config);
  await busySwarm(there);
  const archive = await archiveOf(swarm);
  await bring(there, archive);
  const copy = there.swarm(swarm.id);
  expect(await archiveOf(copy)).toEqual(archive);
  const [{ id: attachment }] = (await copy.card("send")).attachments;
  expect(await textOf(copy.do("downloadAttachment", "send", { attachment }))).toBe("a\nb");
  expect((await copy.card("seen")).verifications).toEqual((await swarm.card("seen")).verifications);
  const [message] = (await copy.do("listMessages")).messages;
  const { events } = await there.api.listEvents({ swarm: swarm.id, type: "message.sent" });
  expect([message.id, events[0].data.messageId]).toEqual([2, 2]);
});

test("a board brings its defaults, drafts and linked loose cards, and a second import changes nothing", async () => {
  const [here, there] = [await openBoard({ ...config, limits: { workers: 1 } }), await openBoard(config)];
  await here.api.createBoard({ name: "ops", profile: "hand" });
  const draft = await here.start({ board: "ops", cards: [card("a")] }, { draft: true });
  const loose = (key, more) => here.api.createCard({ card: card(key, { board: "ops", ...more }) });
  const [first, second] = [await loose("first"), await loose("second")];
  const third = await loose("third", { after: first.id });
  for (const { swarmId, key } of [first, second, third]) await here.pass(2).then(() => here.swarm(swarmId).finish(key));

  const text = await textOf(here.api.exportBoard({ name: "ops" }));
  await bring(there, JSON.parse(text));
  const again = await bring(there, JSON.parse(text));
  expect(again.swarms.map(({ skipped }) => skipped)).toEqual([true, true, true, true]);
  expect(await textOf(there.api.exportBoard({ name: "ops" }))).toBe(text);
  expect(await there.swarm(draft.id).status()).toBe("draft");
  expect((await viewsOf(there, second.swarmId)).timeline).toEqual((await viewsOf(here, second.swarmId)).timeline);

  const alone = await bring(await openBoard(), await archiveOf(here.swarm(third.swarmId)), { board: "other" });
  expect(alone).toMatchObject({ board: "other", warnings: [expect.stringContaining(first.id)] });
});

test("every command is listed, and none comes in without consent", async () => {
  const profiles = { hand: { command: "make", check: "lint", proxy: "http://proxy.test" }, own: { acp: ["a", "-b"] } };
  const here = await openBoard({ profiles, checks: { tests: "npm test" } });
  const swarm = await here.start({ cards: [card("a", { run: "echo a", check: "test -s a" })] });
  const archive = await archiveOf(swarm);
  archive.swarms[0].setup = "npm ci";
  const there = await openBoard();
  const { commands } = await there.api.importArchive({ archive, preview: true });
  expect(commands.map(({ command }) => command)).toEqual([
    "npm ci",
    "echo a",
    "test -s a",
    "npm test",
    "make",
    "lint",
    "(requests through http://proxy.test)",
    "a -b",
  ]);
  await expect(there.api.importArchive({ archive })).rejects.toThrow(/the card "a": "echo a".*--allow-commands/s);
  expect((await there.api.listSwarms()).swarms).toEqual([]);

  const harmless = await here.start({ cards: [{ key: "a", prompt: "Think." }] }, { draft: true });
  expect((await there.api.importArchive({ archive: await archiveOf(harmless) })).swarms).toHaveLength(1);
});

test("history fires no webhook and charges no token, and what happens afterwards is announced", async () => {
  const swarm = await (await openBoard()).start({ title: "Old", cards: [card("a")] });
  await meter(swarm, "a");
  await swarm.fail("a");
  const archive = await archiveOf(swarm);
  archive.swarms[0].createdBy = { role: "agent", name: "bot" };
  const receiver = await openReceiver();
  const there = await automatedBoard({ webhooks: { team: { url: receiver.url } } });
  await there.api.createToken({ name: "bot", role: "agent" });
  const tokens = await there.api.listTokens();
  await bring(there, archive);
  expect([(await there.api.listDeliveries()).deliveries, await there.api.listTokens()]).toEqual([[], tokens]);

  await there.swarm(swarm.id).do("retrySwarm");
  await there.swarm(swarm.id).finish("a");
  expect((await receiver.got(1))[0].body).toContain("is done");
});

test("an archive that calls unfinished work done starts nothing", async () => {
  const archive = await archiveOf(await busySwarm());
  archive.swarms[0].status = "done";
  const there = await openBoard();
  expect([(await bring(there, archive)).swarms[0].status, there.history]).toEqual(["paused", []]);
});

test.each([
  ["Upgrade Muster", (archive) => Object.assign(archive, { version: 2, swarms: "new" })],
  ["not an archive", (archive) => delete archive.format],
  ["swarms[0].cards[1].status", (_, swarm) => Object.assign(swarm.cards[1], { status: "lost" })],
  ["must be an id", (_, swarm) => Object.assign(swarm.runs[0], { id: "../../../xx" })],
  ["none of the swarm's files", (_, swarm) => Object.assign(swarm.files[0], { path: "../escaped" })],
  ["lies outside", (_, swarm) => swarm.cards[1].handoff.artifacts.push("token")],
  ["lies outside", (_, swarm) => swarm.cards[1].handoff.artifacts.push(`runs/${swarm.runs[0].id}/sent/../../../token`)],
  ["cycle", (_, swarm) => swarm.dependencies.push({ cardId: swarm.cards[3].id, afterId: swarm.cards[4].id })],
  ["twice", (_, swarm) => Object.assign(swarm.cards[1], { key: "lead" })],
  ["nested", (_, swarm) => Object.assign(swarm.events[0].data, { a: JSON.parse("[".repeat(9000) + "]".repeat(9000)) })],
  [
    "No file can have the path",
    (_, { cards, files }) => {
      const path = `${cards[1].handoff.artifacts[0]}/below`;
      cards[1].handoff.artifacts.push(path);
      files.push({ path, encoding: "utf8", content: "" });
    },
  ],
])("a damaged archive is refused whole: %s", async (message, damage) => {
  const archive = await archiveOf(await busySwarm());
  damage(archive, archive.swarms[0]);
  const there = await openBoard();
  await expect(bring(there, archive)).rejects.toThrow(message);
  expect((await there.api.listSwarms()).swarms).toEqual([]);
  expect(archive.swarms[0].runs?.some(({ id }) => existsSync(there.home.run(id).keptBriefing))).toBeFalsy();
});

test("an archive holds no token, hash or key, even one that a worker printed", async () => {
  const board = await openBoard({
    endpoints: { local: { api: "openai", url: "http://models.test", keyEnv: "LOCAL" } },
  });
  board.runtime.env.LOCAL = "sk-local-0123456789";
  const swarm = await board.start({ topology: "hybrid", cards: [card("a")] });
  const { api, run } = swarm.job("a");
  await meter(swarm, "a", { url: "http://me:hunter2@models.test/v1?key=hunter2" });
  await asRun(swarm, "a", "addNote", { id: swarm.id, text: `Use ${api.token}` });
  await finishWithFile(swarm, "a", `${api.token} sk-local-0123456789`);
  const text = await textOf(swarm.do("exportSwarm"));
  for (const secret of [api.token, run.tokenHash, "sk-local", "hunter2"]) expect(text).not.toContain(secret);
  expect(text).toContain("[secret] [secret]");
});

test("files that are too large or gone, and a directory that is not there, are named", async () => {
  const dir = tempDir();
  const swarm = await (await openBoard()).start({ dir, cards: [card("big"), card("gone")] });
  for (const key of ["big", "gone"]) await finishWithFile(swarm, key, key);
  const [big, gone] = (await swarm.result()).cards.map(({ handoff }) => handoff.artifacts[0]);
  truncateSync(big, SIZES.requestBytes);
  for (const path of [gone, dir]) rmSync(path, { recursive: true });
  const { warnings } = await bring(await openBoard(), await archiveOf(swarm));
  expect(warnings).toEqual([
    expect.stringContaining(`no directory ${dir}`),
    expect.stringMatching(/1 file that did not fit: runs.*out.bin/),
    expect.stringMatching(/1 file that Muster no longer had/),
  ]);
});
