import { expect, test } from "vitest";
import { reportMarkdown } from "../../lib/contract/report-markdown";
import { outlineOf } from "../../lib/contract/report-outline";
import { archiveOf, bring, viewsOf } from "../archives/support";
import { openBoard } from "../support/board";
import { CONTEST, config, handOff, ITEMS, playContest, playItems } from "./scripted";
import { night } from "./support";

const namesIn = (report, wanted) =>
  outlineOf(report).flatMap(({ heading, rows }) => (heading === wanted ? rows.map(([name]) => name) : []));

const pathOf = ({ criticalPath }) =>
  criticalPath.flatMap(({ key, startedAt, endedAt }) =>
    endedAt > startedAt ? `${key} ${(endedAt - startedAt) / 1000}` : [],
  );

test("a contest is one card done, and the report says how each profile fared", async () => {
  const swarm = await playContest(await openBoard(config));
  const report = await swarm.do("getReport");
  expect(report).toMatchObject({
    needs: [],
    parents: [],
    waits: [],
    advice: [],
    measures: { runSeconds: 45, usd: 5.5 },
  });
  expect(report.outcome).toBe("Done in 35s: 1 of 1 card done (1 verified).");
  expect(report.contests).toEqual([
    { profile: "fast", entries: 1, passes: 1, wins: 1, seconds: 10, usd: 1 },
    { profile: "slow", entries: 1, passes: 1, wins: 0, seconds: 30, usd: 4 },
    { profile: "weak", entries: 1, passes: 0, wins: 0, seconds: 0, usd: null },
  ]);
  expect(report.profiles.map(({ name }) => name)).toEqual(["slow", "fast", "judge", "weak"]);
  expect(pathOf(report)).toEqual(["best-2 30", "best 5"]);
  const sections = ["Verified", "Other candidates", "Not done"].map((heading) => namesIn(report, heading));
  expect(sections).toEqual([["best/best-1"], ["best/best-2", "best/best-3"], []]);
  expect(reportMarkdown(report)).toContain("| fast | 1 | 1 | 1 (100%) | 10s | $1.00 | $1.00 |");
  expect(reportMarkdown(report)).toContain("| weak | 1 | 0 | 0 (0%) | 0ms | unknown | no win |");
  const labels = (await swarm.do("getTimeline")).runs.flatMap(({ key, label }) => (key === "best" ? label : []));
  expect(labels).toEqual(["Candidates", "Judge", "Winner"]);
});

test("a contest that nobody passes is one failure", async () => {
  const swarm = await (await openBoard(config)).start(CONTEST);
  for (const key of swarm.running()) await swarm.fail(key);
  await swarm.board.settle();
  const { outcome, results, retries } = await swarm.do("getReport");
  expect([outcome, retries.runs]).toEqual(["Failed after 0ms: 0 of 1 card done and 1 failed.", 3]);
  expect(results.map(({ risk }) => risk)).toEqual(["decision", "rest", "rest", "rest"]);
});

test("items are counted, and their parent is not counted again", async () => {
  const report = await (await playItems(await openBoard(config))).do("getReport");
  expect(report.outcome).toBe("Done in 50s: 4 of 4 cards done (none verified).");
  expect(report).toMatchObject({ parents: [], contests: [], measures: { runSeconds: 70, usd: 3 } });
  expect(report.waits).toEqual([{ cause: "swarm_limit", seconds: 20, cards: 1, criticalSeconds: 20 }]);
  expect(namesIn(report, "Unverified: the worker's word alone")).toEqual(["do/do-1", "do/do-2", "do/do-3"]);
  expect(report.advice.map(({ kind }) => kind)).toEqual([]);
});

test("in a repository, each candidate has its own change, and the slowest held the finish", async () => {
  const profiles = {
    short: { command: "seq 2 > answer" },
    long: { command: "until [ -e ~/checked ]; do sleep 0.05; done; sleep 0.5; seq 9 > answer" },
  };
  const check = "touch ~/checked";
  const { api, swarm } = await night([{ key: "best", title: "Answer", bestOf: ["short", "long"], check }], {
    profiles,
  });
  const { results, criticalPath, waits } = await api.getReport({ id: swarm.id });
  expect(results.map(({ key, counted, change, checks }) => [key, counted, change?.added, checks])).toEqual([
    ["best", false, undefined, []],
    ["best-1", true, 2, [check]],
    ["best-2", false, 9, [check]],
  ]);
  const working = criticalPath.filter(({ key, runId }) => runId && key !== "best").map(({ key }) => key);
  expect(working.at(-1)).toBe("best-1");
  expect(working).toHaveLength(2);
  expect(waits.map(({ cause }) => cause)).not.toContain("review");
});

test.each([
  ["items", playItems, ITEMS],
  ["candidates", playContest, CONTEST],
])("an archive keeps %s, and a plan or a template keeps the card that makes them", async (_, play, plan) => {
  const [here, there] = [await openBoard(config), await openBoard(config)];
  const swarm = await play(here);
  const archive = await archiveOf(swarm);
  await bring(there, archive);
  expect(await viewsOf(there, swarm.id)).toEqual(await viewsOf(here, swarm.id));
  expect(await archiveOf(there.swarm(swarm.id))).toEqual(archive);

  await there.api.saveTemplate({ name: "kept", swarm: swarm.id });
  const again = await swarm.do("rerunSwarm", undefined, { draft: true });
  for (const copy of [await there.api.fillTemplate({ name: "kept" }), await here.api.getSwarmPlan({ id: again.id })])
    expect(copy.plan.phases[0].cards).toMatchObject(plan.cards);
});

test("a swarm that is imported among its items goes on with those, and makes none again", async () => {
  const [here, there] = [await openBoard(config), await openBoard(config)];
  const original = await here.start(ITEMS);
  await handOff(original, "find", { data: { files: ["a", { b: 1 }] } });
  await handOff(original, "do-1");
  await bring(there, await archiveOf(original));
  const swarm = there.swarm(original.id);
  await swarm.do("resumeSwarm");
  expect([swarm.running(), swarm.job("do-2").briefing.item]).toEqual([["do-2"], { b: 1 }]);
  await handOff(swarm, "do-2");
  expect([await swarm.status(), (await swarm.result()).cards.length]).toEqual(["done", 4]);
});
