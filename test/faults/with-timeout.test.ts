import { getEventListeners, once } from "node:events";
import { expect, test } from "vitest";
import { systemClock, withTimeout } from "../../lib/system/clock";

function stoppedClock() {
  const timers = new Set();
  const after = (_, callback) => timers.add(callback) && (() => timers.delete(callback));
  return { timers, clock: { after } };
}

const reasonOf = async (signal) => (signal.aborted || (await once(signal, "abort"))) && signal.reason;

test("the signal fires when the given clock says that the time is up", async () => {
  const { clock, timers } = stoppedClock();
  const reason = withTimeout(clock, 1000, [], reasonOf);
  for (const fire of timers) fire();
  expect(await reason).toMatchObject({ name: "AbortError" });
});

test("a stop passes on its reason, whether it fires before the work or during it", async () => {
  const { clock } = stoppedClock();
  const stop = new AbortController();
  const during = withTimeout(clock, 1000, [new AbortController().signal, stop.signal], reasonOf);
  stop.abort("cancelled");
  expect([await during, await withTimeout(clock, 1000, [stop.signal], reasonOf)]).toEqual(["cancelled", "cancelled"]);
});

test("work that fails leaves neither a timer nor a listener", async () => {
  const { clock, timers } = stoppedClock();
  const { signal } = new AbortController();
  await expect(withTimeout(clock, 1000, [signal], () => Promise.reject(new Error("No.")))).rejects.toThrow("No.");
  expect([timers.size, getEventListeners(signal, "abort")]).toEqual([0, []]);
});

test.each([2 ** 31, Number.POSITIVE_INFINITY])("a limit of %d ms outlasts a short one", async (ms) => {
  const outlasts = (signal) => withTimeout(systemClock, 20, [], reasonOf).then(() => !signal.aborted);
  expect(await withTimeout(systemClock, ms, [], outlasts)).toBe(true);
});
