import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sendOnce } from "../../lib/gateway/request";
import { RequestQueue } from "../../lib/gateway/request-queue";
import { card, start } from "../support/board";
import { VirtualClock } from "../support/virtual-clock";

const HOUR = 3_600_000;
const JUMPS = [
  ["a night's sleep", 9 * HOUR],
  ["a clock that is set back", -9 * HOUR],
];

describe.each(JUMPS)("%s", (_, ms) => {
  test.each([
    ["timeout", { command: "x", timeout: "1m" }, "timed out"],
    ["stall limit", { command: "x", stall: "1m" }, "stalled"],
    ["lease", { external: true, lease: "1m" }, "lost its lease"],
  ])("neither uses up nor lengthens a run's %s", async (_, profile, ending) => {
    const swarm = await start({ cards: [card("a", { profile: "p" })] }, { profiles: { p: profile } });
    const { board } = swarm;
    // A claimed run never reaches the board's scripted workers, which is what it would wait for.
    board.settle = () => nextTurn().then(() => nextTurn());
    if (profile.external) await board.api.claim({ profile: "p" });
    await board.pass(20);
    board.runtime.dispatcher.supervisor.jobOf(swarm.idOf("a")).report("at work");
    board.clock.jump(ms);
    await board.pass(profile.timeout ? 39 : 59);
    expect((await swarm.card("a")).runs).toMatchObject([{ outcome: null }]);
    await board.pass(1);
    await expect.poll(async () => (await swarm.card("a")).runs[0].detail).toContain(ending);
  });

  test("leaves a swarm that has its times by the wall clock, and no negative figure in its report", async () => {
    const swarm = await start({ cards: [card("a"), card("b", { after: "a" })] });
    const endTool = swarm.job("a").timeTool();
    swarm.board.clock.jump(ms);
    endTool();
    await swarm.finishAll();
    const [run] = (await swarm.card("a")).runs;
    expect(run.endedAt - run.startedAt).toBe(ms);
    expect(JSON.stringify(await swarm.do("getReport"))).not.toMatch(/:-\d/);
  });

  test("neither uses up nor lengthens the silence that a model is allowed", async () => {
    const clock = new VirtualClock();
    const perform = vi.fn(() => new Promise(() => {}));
    const target = { choice: { endpoint: { timeout: 60 } }, signal: new AbortController().signal };
    void sendOnce({ perform }, target, { caller: { report() {} }, clock });
    const [{ heard, signal }] = perform.mock.lastCall;
    await clock.advance(20_000);
    heard("");
    clock.jump(ms);
    await clock.advance(59_000);
    expect(signal.aborted).toBe(false);
    await clock.advance(1000);
    expect(signal.reason.message).toBe("silent for 60 s");
  });

  test("leaves an endpoint's minute as long as it was", async () => {
    const clock = new VirtualClock();
    const line = new RequestQueue(() => ({ requestsPerMinute: 1 }), clock);
    const join = () => line.join("run", 1, new AbortController().signal);
    join();
    clock.jump(ms);
    join();
    await clock.advance(59_000);
    expect(line.load.waiting).toBe(1);
    await clock.advance(1000);
    expect(line.load.waiting).toBe(0);
  });
});

test("a card that was put off until a time that passed in a sleep starts on waking", async () => {
  const swarm = await start({ cards: [card("a")] });
  await swarm.end("a", { kind: "deferred", reason: "Out of quota.", until: swarm.board.clock.now() + 5 * HOUR });
  swarm.board.clock.jump(9 * HOUR);
  await swarm.board.pass(0);
  expect(swarm.running()).toEqual(["a"]);
});

describe("the system's clock", () => {
  /** `sleep` is of the kind through which the steady clock, and so Node's timers, run on. */
  async function onFakeTimers() {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "Date"] });
    let steady = 0;
    const reading = vi.spyOn(performance, "now").mockImplementation(() => steady);
    onTestFinished(() => void vi.useRealTimers() || reading.mockRestore());
    vi.resetModules();
    const { systemClock } = await import("../../lib/system/clock");
    const sleep = (ms) => {
      steady += ms;
      vi.advanceTimersByTime(ms);
    };
    const pass = (seconds) => Array.from({ length: seconds }, () => sleep(1000));
    return { clock: systemClock, pass, sleep, rang: vi.fn() };
  }

  test("leaves a sleep out of a delay", async () => {
    const { clock, pass, sleep, rang } = await onFakeTimers();
    clock.after(60_000, rang);
    pass(30);
    sleep(HOUR);
    pass(29);
    expect([clock.awake(), rang.mock.calls]).toEqual([59_000, []]);
    pass(31);
    expect(rang).toHaveBeenCalledOnce();
  });

  test("rings for a time that the wall clock has jumped past, and not for one that it has gone back from", async () => {
    const { clock, pass, rang } = await onFakeTimers();
    clock.at(clock.now() + 10_000, rang);
    vi.setSystemTime(clock.now() - HOUR);
    pass(60);
    expect(rang).not.toHaveBeenCalled();
    vi.setSystemTime(clock.now() + 2 * HOUR);
    pass(5);
    expect(rang).toHaveBeenCalledOnce();
  });
});
