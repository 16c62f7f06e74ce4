import { expect, onTestFinished, test, vi } from "vitest";
import { scheduleChanges } from "../../components/settings/schedules/schedule-changes";
import { nextTimes } from "../../lib/board/cron";
import { card } from "../support/board";
import { automatedBoard } from "./support";

const HOUR = 3600;
const name = "hourly";
const iso = (time) => new Date(time).toISOString().slice(5, 16);

/** The virtual clock starts at midnight UTC on 1 January 2030. */
async function scheduled(rules = {}, services = {}) {
  const board = await automatedBoard({ profiles: { tool: { command: "true" } } }, services);
  const plan = { inputs: { branch: {} }, cards: [card("a", { profile: "tool", timeout: "1000d" })] };
  await board.api.savePlan({ name: "audit", plan });
  const schedule = { name, plan: "audit", cron: "0 * * * *", timeZone: "UTC", inputs: { branch: "main" }, ...rules };
  await board.api.saveSchedule(schedule);
  const firings = async () => (await board.api.listFirings({ name })).firings.reverse();
  return Object.assign(board, {
    firings,
    outcomes: async () => (await firings()).map(({ dueAt, outcome }) => `${iso(dueAt)} ${outcome}`),
    /** As in sleep, or when the clock is set: the time changes, and timers have as long to go as they had. */
    jump(seconds) {
      board.clock.jump(seconds * 1000);
      return board.pass(30);
    },
  });
}

test("a schedule starts its plan on time, with its inputs, and keeps each result", async () => {
  const board = await scheduled();
  await board.pass(HOUR - 1);
  expect(await board.firings()).toEqual([]);
  await board.pass(1);
  const [{ swarmId }] = await board.firings();
  expect(board.runtime.store.swarms.get(swarmId).createdBy).toEqual({ role: "schedule", name });
  expect(board.swarm(swarmId).job("a").briefing.variables).toEqual({ MUSTER_INPUT_BRANCH: "main" });
  await board.swarm(swarmId).fail("a");
  await board.pass(HOUR);
  const [first, second] = await board.firings();
  expect([first.status, second.status]).toEqual(["failed", "running"]);
  const { next: cursor } = await board.api.listFirings({ name, limit: 1 });
  expect(await board.api.listFirings({ name, limit: 1, cursor })).toEqual({ firings: [first], next: null });
  const [{ next, last }] = (await board.api.listSchedules()).schedules;
  expect([next.slice(0, 2).map(iso), last]).toEqual([["01-01T03:00", "01-01T04:00"], second]);
  await board.swarm(second.swarmId).do("cancelCard", "a");
  expect((await board.firings()).map(({ standing }) => standing)).toEqual(["failed", "stopped"]);
});

test.each([
  ["skip", "overlapped"],
  ["allow", "started"],
])("with overlap: %s, a time that comes while the last swarm runs is %s", async (overlap, outcome) => {
  const board = await scheduled({ overlap });
  await board.pass(3 * HOUR);
  await board.swarm((await board.firings())[0].swarmId).finish("a");
  await board.pass(HOUR);
  expect((await board.firings()).map((firing) => firing.outcome)).toEqual(["started", outcome, outcome, "started"]);
});

test.each([
  ["run", "started"],
  ["skip", "missed"],
])("with missed: %s, the times of an outage or a sleep make one firing, which is %s", async (missed, outcome) => {
  const board = await scheduled({ missed, overlap: "allow" });
  await board.outage(() => {
    board.clock.time += 5.5 * HOUR * 1000;
  });
  await board.jump(10 * HOUR);
  await board.pass(HOUR / 2);
  expect(await board.outcomes()).toEqual([`01-01T01:00 ${outcome}`, `01-01T06:00 ${outcome}`, "01-01T16:00 started"]);
});

test("skipping missed times spares one that has only just passed", async () => {
  const board = await scheduled({ missed: "skip" });
  await board.jump(5 * HOUR);
  expect(await board.outcomes()).toEqual(["01-01T01:00 missed", "01-01T05:00 started"]);
});

test("a clock that steps back repeats no time, and one that was far ahead does not silence the schedule", async () => {
  const board = await scheduled({ overlap: "allow" });
  await board.pass(HOUR);
  await board.jump(-600);
  await board.pass(HOUR / 2);
  expect(await board.outcomes()).toEqual(["01-01T01:00 started"]);
  await board.jump(1000 * HOUR);
  await board.jump(-1000 * HOUR);
  await board.pass(HOUR);
  expect(await board.firings()).toMatchObject([{}, {}, { at: Date.UTC(2030, 0, 1, 2) }]);
});

test("a time that is months away is waited for in short naps", async () => {
  const board = await scheduled({ cron: "0 0 1 6 *" });
  await board.jump(150 * 24 * HOUR);
  expect(await board.outcomes()).toEqual([]);
  await board.jump(24 * HOUR);
  expect(await board.outcomes()).toEqual(["06-01T00:00 started"]);
});

test.each([
  [
    "a time that is skipped comes as the clocks change",
    "30 2 * * *",
    "03-09",
    ["03-09T07:30", "03-10T07:00", "03-11T06:30"],
  ],
  ["a time that is repeated comes once", "30 1 * * *", "11-02", ["11-02T05:30", "11-03T05:30", "11-04T06:30"]],
  ["every hour is still every hour", "0 * * * *", "11-03T04:10", ["11-03T05:00", "11-03T06:00", "11-03T07:00"]],
])("with daylight saving, %s", (_, cron, from, times) => {
  const after = Date.parse(`2030-${from}${from.includes("T") ? "" : "T00:00"}Z`);
  expect(nextTimes({ cron, timeZone: "America/New_York" }, after, 3).map(iso)).toEqual(times);
});

test("a firing that cannot be written leaves no swarm, and is made once when it can", async () => {
  const board = await scheduled({ overlap: "allow" });
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  vi.spyOn(board.runtime.store.firings, "insert").mockImplementation(() => {
    throw new Error("The disk is full.");
  });
  await board.pass(HOUR);
  expect(log).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("The disk is full."));
  expect((await board.api.listSwarms()).swarms).toEqual([]);
  await board.outage();
  await board.outage();
  expect(await board.outcomes()).toEqual(["01-01T01:00 started"]);
  expect((await board.api.listSwarms()).swarms).toHaveLength(1);
});

test("a plan that has become faulty is recorded with the reason, and the schedule goes on", async () => {
  const board = await scheduled();
  await board.configure({});
  await board.pass(HOUR);
  const { warnings } = await board.api.savePlan({ name: "audit", plan: { cards: [card("a")] } });
  expect(warnings).toEqual([expect.stringContaining('The schedule "hourly" will fail')]);
  await board.pass(HOUR);
  await board.api.saveSchedule({ name, plan: "audit", cron: "@hourly", timeZone: "UTC" });
  await board.pass(HOUR);
  expect(await board.firings()).toMatchObject([
    { outcome: "failed", swarmId: null, reason: expect.stringContaining('No profile "tool"') },
    { outcome: "failed", reason: expect.stringContaining('No input "branch"') },
    { outcome: "started", reason: null },
  ]);
});

test("paused times are not made up for, and a deleted schedule leaves its swarms", async () => {
  const board = await scheduled();
  const { api } = board;
  expect(await api.pauseSchedule({ name })).toMatchObject({ paused: true, next: [] });
  await board.pass(2.5 * HOUR);
  await api.resumeSchedule({ name });
  await board.pass(HOUR);
  expect(await board.outcomes()).toEqual(["01-01T03:00 started"]);
  await expect(api.deletePlan({ name: "audit" })).rejects.toThrow('First delete the schedule "hourly".');
  await api.deleteSchedule({ name });
  await board.pass(HOUR);
  await expect(api.getSchedule({ name })).rejects.toThrow('No schedule "hourly".');
  expect((await api.listSwarms()).swarms).toHaveLength(1);
});

test("a background host fires nothing", async () => {
  const board = await scheduled({}, { giveWay() {} });
  await board.pass(2 * HOUR);
  expect(await board.firings()).toEqual([]);
});

test("a faulty schedule is refused with its cause", async () => {
  const { api } = await scheduled();
  for (const [change, message] of [
    [{ cron: "every day" }, "is not a cron expression"],
    [{ cron: "* * * * * *" }, "is not a cron expression"],
    [{ cron: "61 * * * *" }, "Invalid value for minute: 61"],
    [{ cron: "0 0 30 2 *" }, "never comes"],
    [{ timeZone: "Berlin" }, 'Did you mean "Europe/Berlin"?'],
    [{ plan: "adit" }, 'Did you mean "audit"?'],
    [{ inputs: {} }, 'The input "branch" needs a value.'],
  ]) {
    const schedule = { name: "other", plan: "audit", cron: "@daily", inputs: { branch: "main" }, ...change };
    await expect(api.saveSchedule(schedule)).rejects.toThrow(message);
  }
});

test("a schedule says that it cannot start before its time comes, until the cause is mended", async () => {
  const board = await scheduled();
  const problem = async () => (await board.api.listSchedules()).schedules[0].problem;
  expect(await problem()).toBeNull();
  board.configure({ profiles: { tools: { command: "true" } } });
  expect(await problem()).toBe('No profile "tool". Did you mean "tools"?');
  board.configure({ endpoints: { e: { keyEnv: "NO_SUCH_KEY" } }, profiles: { tool: { model: "e/m" } } });
  expect(await problem()).toContain("needs the variable NO_SUCH_KEY");
  board.configure({ profiles: { tool: { command: "true" } } });
  expect(await problem()).toBeNull();
  await board.api.savePlan({ name: "audit", plan: { cards: [card("a")] } });
  expect(await problem()).toContain('No input "branch"');
  expect(await board.firings()).toEqual([]);
});

test("two forms that edit one schedule keep each other's changes, and neither brings it back once deleted", async () => {
  const board = await scheduled();
  const { api } = board;
  await api.savePlan({
    name: "audit",
    plan: { inputs: { branch: { default: "x" }, depth: { default: "1" } }, cards: [card("a")] },
  });
  const opened = await api.getSchedule({ name });
  const save = (typed) => api.editSchedule(scheduleChanges(opened, { ...opened, ...typed }));
  await save({ cron: "@daily", overlap: "allow", inputs: { branch: "main", depth: "3" } });
  const both = await save({ timeZone: "Asia/Tokyo", inputs: {} });
  expect(both).toMatchObject({ cron: "@daily", overlap: "allow", timeZone: "Asia/Tokyo" });
  expect([both.inputs, iso(both.next[0])]).toEqual([{ depth: "3" }, "01-01T15:00"]);
  await expect(save({ cron: "never" })).rejects.toMatchObject({ code: "bad_input" });
  await api.deleteSchedule({ name });
  await expect(save({ missed: "skip" })).rejects.toMatchObject({ code: "not_found" });
});
