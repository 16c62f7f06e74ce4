import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "hono";
import { stream } from "hono/streaming";
import { Refusal } from "../board/refusal";
import { READERS } from "../contract/operation";
import type { Activity } from "../contract/status";
import type { StreamFilter } from "../contract/stream";
import type { Call } from "../operations/call";
import { resolveId } from "../operations/ids";
import { seesCard, seesEvent, seesOutput } from "../operations/rights";
import { EVENTS_PER_PAGE } from "../store/events";
import { Signal } from "../system/signal";
import { requireRole } from "./perform";
import { readQuery } from "./query";
import { statusOf } from "./status";

/** Proxies and clients drop a connection that stays silent. */
const HEARTBEAT_MS = 20_000;
/** Tool calls and model requests come and go without any event, so while runs are live the status is sampled. */
export const SAMPLE_MS = 500;
/** Events within this time of one message are sent together in the next, so that a busy board costs a reader no more. */
const LEAST_GAP_MS = 15;
/** One agent's lines are sent as they come. With two hundred agents, they are sent once a second. */
export const MS_PER_LINE = 5;

export function answerEventStream(context: Context, call: Call, activity: Signal<Activity>): Response {
  requireRole(READERS, call.actor.role);
  const { after, swarm } = readQuery(context.req.url, ["after", "swarm"]);
  const filter = {
    after: cursorOf(context.req.header("Last-Event-ID") ?? after),
    swarm: swarm && resolveId("swarm", swarm, call),
  };
  context.header("Content-Type", "text/event-stream");
  // A proxy that compresses or buffers the stream would hold its events back.
  context.header("Cache-Control", "no-store, no-transform");
  context.header("X-Accel-Buffering", "no");
  return stream(context, async (out) => {
    try {
      for await (const text of messages(filter, call, activity)) await out.write(text);
    } catch (error) {
      throw call.store.explain(error);
    }
  });
}

function cursorOf(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given)) return Number(given);
  throw new Refusal("bad_input", "Last-Event-ID must be the id of an event, or 0 for all of them.");
}

/**
 * Each reader pulls events from the database at its own pace, and of live activity only the latest line for each card
 * is held. So a reader that stalls costs no memory, and misses no event.
 */
async function* messages({ after, swarm }: StreamFilter, call: Call, activity: Signal<Activity>) {
  const { store, dispatcher, config, clock, signal } = call;
  const latest = new Map<string, Activity>();
  const woken = new Signal();
  let pending = true;
  let linesDueAt = 0;
  const wake = () => {
    pending = true;
    woken.emit();
  };
  const hear = (line: Activity) => {
    if (swarm !== undefined && line.swarmId !== swarm) return;
    if (call.scope && !(seesOutput(line.swarmId, call) && seesCard(store.cards.get(line.cardId), call))) return;
    if (latest.size === 0) wake();
    latest.set(line.cardId, line);
  };
  const subscriptions = [dispatcher.changed.listen(wake), config.changed.listen(wake), activity.listen(hear)];

  let cursor = Math.min(after ?? Number.POSITIVE_INFINITY, store.events.lastId());
  let lastStatus = "";
  let lastSent = clock.awake();
  try {
    while (!signal.aborted) {
      const status = JSON.stringify(statusOf(call));
      const events = store.events.pageAfter(cursor, swarm);
      const lines = performance.now() >= linesDueAt ? [...latest.values()] : [];
      const text = [
        ...(status === lastStatus ? [] : [`event: status\ndata: ${status}\n\n`]),
        ...events
          .filter((event) => seesEvent(event, call))
          .map((event) => `id: ${event.id}\ndata: ${JSON.stringify(event)}\n\n`),
        ...lines.map(frameOf),
      ].join("");
      if (lines.length > 0) {
        latest.clear();
        // Readers that kept in step would all ask for the same transcript at the same moment.
        linesDueAt = performance.now() + lines.length * MS_PER_LINE * (0.5 + Math.random());
      }
      lastStatus = status;
      cursor = events.at(-1)?.id ?? cursor;
      pending = events.length === EVENTS_PER_PAGE;

      if (text || clock.awake() - lastSent >= HEARTBEAT_MS) {
        lastSent = clock.awake();
        yield text || ":\n\n";
      }
      if (events.length < EVENTS_PER_PAGE) await sleep(LEAST_GAP_MS);
      const idle = dispatcher.scheduler.slots.busy > 0 ? SAMPLE_MS : HEARTBEAT_MS;
      const cancelAlarm = clock.after(latest.size > 0 ? Math.min(idle, linesDueAt - performance.now()) : idle, wake);
      await woken.until(() => pending, signal);
      cancelAlarm();
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}

/** Every reader is told of the same line, and it is written out once for them all. */
const frames = new WeakMap<Activity, string>();

function frameOf(line: Activity): string {
  const frame = frames.get(line) ?? `event: activity\ndata: ${JSON.stringify(line)}\n\n`;
  frames.set(line, frame);
  return frame;
}
