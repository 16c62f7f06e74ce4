import { expect, test } from "vitest";
import { RequestQueue } from "../../lib/gateway/request-queue";
import { VirtualClock } from "../support/virtual-clock";

function lineWith(limits) {
  const clock = new VirtualClock();
  const line = new RequestQueue(() => limits, clock);
  const served = [];
  const places = new Map();
  return {
    served,
    pass: (ms) => clock.advance(ms),
    async join(run, tokens = 1, signal = new AbortController().signal) {
      line.join(run, tokens, signal).place.then(
        (place) => served.push(run) && places.set(run, place),
        () => {},
      );
    },
    async leave(run, expectsMore = false, tokens = 1) {
      places.get(run).leave(tokens, expectsMore);
    },
  };
}

test("the run served last is preferred, for a bounded streak", async () => {
  const line = lineWith({ requests: 1 });
  await line.join("a");
  await line.join("b");
  for (let turn = 0; turn < 4; turn++) {
    await line.leave("a", true);
    await line.pass(100);
    await line.join("a");
  }
  expect(line.served.join("")).toBe("aaaab");
});

test("a run whose tools are slow gives the endpoint to another", async () => {
  const line = lineWith({ requests: 1 });
  await line.join("a");
  await line.join("b");
  await line.leave("a", true);
  await line.pass(250);
  expect(line.served).toEqual(["a", "b"]);
});

test("requests per minute", async () => {
  const line = lineWith({ requestsPerMinute: 2 });
  for (const run of "abc") await line.join(run);
  await line.pass(59_999);
  expect(line.served).toEqual(["a", "b"]);
  await line.pass(1);
  expect(line.served).toEqual(["a", "b", "c"]);
});

test("tokens per minute count what was really used, and a request over the whole limit goes alone", async () => {
  const line = lineWith({ tokensPerMinute: 1000 });
  await line.join("a", 100);
  await line.leave("a", false, 950);
  await line.join("b", 100);
  await line.join("huge", 5000);
  expect(line.served).toEqual(["a"]);
  await line.pass(60_000);
  expect(line.served).toEqual(["a", "b"]);
  await line.pass(60_000);
  expect(line.served).toEqual(["a", "b", "huge"]);
});

test("a cancelled request leaves the line", async () => {
  const line = lineWith({ requests: 1 });
  const cancel = new AbortController();
  await line.join("a");
  await line.join("b", 1, cancel.signal);
  await line.join("c");
  cancel.abort();
  await line.leave("a");
  expect(line.served).toEqual(["a", "c"]);
});
