import { once } from "node:events";
import { get } from "node:http";
import { createParser } from "eventsource-parser";
import { expect, onTestFinished, test, vi } from "vitest";
import { DISPATCHER } from "../../lib/board/event";
import { serveHere } from "../support/agents";
import { card } from "../support/board";

/** Some 40 MB, which is more than the system buffers for a socket. */
const EVENTS = 20_000;
const PADDING = "x".repeat(2000);

/** Opens the event stream, and reads none of it. `held` is what the server has written and could not send. */
async function stalledReader({ url, token, listener }) {
  const asked = once(listener, "request");
  const request = get(`${url}/api/events`, { headers: { Authorization: `Bearer ${token}` }, agent: false });
  onTestFinished(() => request.destroy());
  const [[, outgoing], [response]] = await Promise.all([asked, once(request, "response")]);
  return { response: response.on("error", () => {}), held: () => outgoing.writableLength };
}

async function countUntilSettled(messages) {
  let count = 0;
  for await (const event of messages) {
    if (event.type === "swarm.settled") return count;
    if (event.type === "board.changed" && event.data.index === count) count++;
  }
}

async function* eventsIn(response) {
  const events = [];
  const parser = createParser({ onEvent: ({ id, data }) => id && events.push(JSON.parse(data)) });
  for await (const text of response.setEncoding("utf8")) {
    parser.feed(text);
    yield* events.splice(0);
  }
}

test("a reader that stalls holds up nobody, has nothing piled up for it, and misses no event", async () => {
  const board = await serveHere({});
  const { server } = board;
  const { dispatcher, store } = server.runtime;
  const [late, never] = [await stalledReader(server), await stalledReader(server)];
  const healthy = countUntilSettled(eventsIn((await stalledReader(server)).response));

  await dispatcher.change(DISPATCHER, (tx) => {
    for (let index = 0; index < EVENTS; index++) tx.record("board.changed", null, null, { index, name: PADDING });
  });
  expect((await board.run({ profile: undefined, cards: [card("a")] })).status).toBe("done");
  expect(await healthy).toBe(EVENTS);

  // It is stalled, and what waits for it is a page of events. The rest is still only in the database.
  expect(late.held()).toBeGreaterThan(0);
  expect(late.held()).toBeLessThan(2_000_000);
  const pages = vi.spyOn(store.events, "pageAfter");
  expect(await countUntilSettled(eventsIn(late.response))).toBe(EVENTS);
  expect(pages.mock.results.flatMap(({ value }) => value).length).toBeGreaterThan(EVENTS / 2);

  expect(never.held()).toBeGreaterThan(0);
  await server.close();
});
