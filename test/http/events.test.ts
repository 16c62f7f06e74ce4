import { writeFileSync } from "node:fs";
import { createParser } from "eventsource-parser";
import { expect, test } from "vitest";
import { eventSchema } from "../../lib/board/event";
import { card } from "../support/board";
import { serve, until } from "../support/server";

/** The stored events on a stream, up to the first of this type. */
async function readUntil(response, type) {
  const events = [];
  const parser = createParser({ onEvent: ({ id, data }) => id && events.push(eventSchema.parse(JSON.parse(data))) });
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    parser.feed(text);
    const end = events.findIndex((event) => event.type === type);
    if (end >= 0) return events.slice(0, end + 1);
  }
  throw new Error(`The stream ended before ${type}.`);
}

test("a stream resumes from Last-Event-ID with nothing lost or repeated, even across a restart", async () => {
  const server = await serve();
  const live = await server.fetch("/api/events");
  expect(live.headers.get("Content-Type")).toBe("text/event-stream");
  await server.start({ cards: [card("a", { run: until("go"), attempts: 2 })] });
  const before = await readUntil(live, "card.started");
  await server.kill();
  server.user.write("go");

  const next = await server.user.serve();
  const from = async (id) =>
    readUntil(await next.fetch("/api/events", { headers: { "Last-Event-ID": id } }), "swarm.settled");
  const after = await from(before.at(-1).id);
  expect([...before, ...after]).toEqual(await from(0));
  expect(after.map(({ type }) => type)).toEqual([
    "card.interrupted",
    "card.started",
    "run.staged",
    "card.done",
    "swarm.settled",
  ]);
  expect([before[0].actor.role, after[0].actor.role]).toEqual(["owner", "dispatcher"]);
});

test("a swarm's stream has the status first, then its own events and live output only", async () => {
  const server = await serve();
  const talk = (word) => ({ cards: [card("a", { run: `while :; do echo ${word}; sleep 0.1; done` })] });
  await server.start(talk("theirs"));
  const { id } = await server.start(talk("ours"));
  const heard = [];
  for await (const message of server.api.stream({ swarm: id, after: 0 })) {
    if (heard.push(message) && heard.filter(({ kind }) => kind === "activity").length === 3) break;
  }
  expect(heard[0].kind).toBe("status");
  expect(new Set(heard.flatMap(({ event, activity }) => (event ?? activity)?.swarmId ?? []))).toEqual(new Set([id]));
  expect(heard.at(-1).activity.text).toBe("ours");
});

test("an edit of the config sends the status again, though only a profile changed", async () => {
  const { api, user } = await serve();
  const stream = api.stream({});
  const first = await stream.next();
  writeFileSync(user.home.config, "profiles: { lint: { command: make lint } }");
  expect((await stream.next()).value.status.config.version).toBe(first.value.status.config.version + 1);
  await stream.return();
});
