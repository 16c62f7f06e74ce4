import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { perform } from "../../lib/server/perform";
import { card, openBoard } from "../support/board";

export const config = { profiles: { hand: { command: "true" } }, checks: { tests: "npm test" } };

export const textOf = async (file) => Buffer.from(await (await file).arrayBuffer()).toString();
export const archiveOf = async (swarm) => JSON.parse(await textOf(swarm.do("exportSwarm")));
export const bring = (board, archive, more = {}) => board.api.importArchive({ archive, allowCommands: true, ...more });

/** Calls an operation as the run of a card. */
export async function asRun(swarm, key, name, input) {
  const actor = { role: "run", name: swarm.job(key).run.id };
  const answer = await perform(name, input, { ...swarm.board.runtime, actor, signal: new AbortController().signal });
  for (let commit = 0; commit < 4; commit++) await swarm.board.settle();
  return answer;
}

export function meter(swarm, key, more = {}) {
  const now = swarm.board.clock.now();
  const usage = { inputTokens: 100, outputTokens: 20, cachedTokens: 5, usd: 0.1, startedAt: now, endedAt: now };
  const request = { model: "local/m", url: "http://models.test/v1", fallback: false, estimated: false };
  return swarm.job(key).meter({ ...request, ...usage, ...more });
}

export async function finishWithFile(swarm, key, content) {
  const job = swarm.job(key);
  writeFileSync(join(job.workspace, "out.bin"), content);
  job.transcript.append("stdout", `${key} wrote a file\n`);
  const handoff = { summary: "Made.", data: { list: [1, null] }, artifacts: await job.keepArtifacts(["out.bin"]) };
  await swarm.end(key, { kind: "handed_off", handoff });
}

/** A swarm that is still running, and has some of every kind of record. */
export async function busySwarm(board) {
  const swarm = await (board ?? (await openBoard(config))).start({
    title: "Busy",
    topology: "hybrid",
    phases: [
      { name: "Make", cards: [card("lead", { profile: "hand" }), card("peer"), card("seen", { review: true })] },
      { name: "Ship", mode: "sequential", cards: [card("pack", { after: "peer" }), card("send")] },
    ],
  });
  await swarm.do("attachFile", "send", { name: "list.txt", content: btoa("a\nb") });
  await swarm.do("commentCard", "lead", { text: "Mind the gap." });
  await swarm.do("addNote", undefined, { text: "We use tabs." });
  await meter(swarm, "lead");
  writeFileSync(join(swarm.job("peer").workspace, "sketch.txt"), "sketch");
  await asRun(swarm, "peer", "sendMessage", { to: "lead", text: "Look.", artifact: "sketch.txt" });
  await asRun(swarm, "lead", "delegate", { tasks: [{ key: "kid", prompt: "Help." }], wait: 0 });
  await swarm.board.pass(3);
  await finishWithFile(swarm, "peer", Buffer.from([0, 255, 254, 1]));
  await swarm.finish("seen", "kid");
  await swarm.do("approveCard", "seen");
  return swarm;
}

/** All that the API shows of a swarm, less what belongs to a home: its path, and the numbers of its events. */
export async function viewsOf(board, id) {
  const { api, home } = board;
  const result = await api.getSwarm({ id });
  const cards = await Promise.all(result.cards.map(({ id }) => api.getCard({ id })));
  const runs = cards.flatMap(({ runs }) => runs);
  const { events } = await api.listEvents({ swarm: id });
  const views = {
    result: { ...result, lastEventId: 0 },
    cards,
    report: { ...(await api.getReport({ id })), at: 0 },
    timeline: await api.getTimeline({ id }),
    activity: events.map((event) => ({ ...event, id: 0 })),
    transcripts: await Promise.all(runs.map(({ id }) => api.getTranscript({ id }))),
    artifacts: cards.flatMap(({ handoff }) => handoff?.artifacts.map((path) => readFileSync(path, "hex")) ?? []),
  };
  const briefings = await Promise.all(runs.map(({ id }) => api.getBriefing({ id })));
  return { ...JSON.parse(JSON.stringify(views).replaceAll(home.root, "HOME")), briefings };
}
