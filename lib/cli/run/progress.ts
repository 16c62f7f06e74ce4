import type { Event } from "../../board/event";
import { FLAGS } from "../../board/flag";
import { CARD_STEPS, STEPS } from "../../board/steps";
import { count, list, shorten } from "../../board/words";
import { flagNames, flagsIn, stageOfSwarm } from "../../contract/progress";
import type { StreamMessage } from "../../contract/stream";
import type { SwarmResult } from "../../contract/views";
import { oneLine } from "../terminal";
import type { Link } from "./link";
import { TimeLeft } from "./time-left";

export interface Progress {
  hear(message: StreamMessage): void;
  end(): void;
}

/** On standard error: a live display in a terminal, and a plain line for each event anywhere else. */
export async function showProgress(swarm: SwarmResult, link: Link, watching = false): Promise<Progress> {
  // No event would ever tell of a queue that nobody serves.
  const forMachines = swarm.cards.flatMap(({ waitingOn }) => (waitingOn?.kind === "queue" ? waitingOn.text : []));
  for (const reason of new Set(forMachines)) console.error(oneLine(reason));
  if (process.stderr.isTTY && process.env.TERM !== "dumb")
    return new (await import("./live-progress")).LiveProgress(
      swarm,
      watching ? "Ctrl-C stops watching" : "Ctrl-C cancels",
      new TimeLeft(swarm.id, link),
    );

  const size = `${count(swarm.cards.length, "card")}, at most ${swarm.workers.limit} at once`;
  console.error(`${watching ? "Watching" : "Running"} "${oneLine(swarm.title)}" (${swarm.id}): ${size}`);
  // A watcher comes too late for the event that began it.
  if (watching && stageOfSwarm(swarm)) console.error(`It is ${stageOfSwarm(swarm)}.`);
  let trouble: string | null = null;
  const told = new Set<string>();
  return {
    hear(message) {
      const line = message.kind === "event" && !FRAMING.has(message.event.type) && describeEvent(message.event);
      if (line) console.error(line);
      const shortOf = message.kind === "status" && message.status.shortOf;
      if (shortOf && !told.has(shortOf)) console.error(SHORTAGES[shortOf]);
      if (shortOf) told.add(shortOf);
      if (message.kind !== "status" || message.status.dispatcherError === trouble) return;
      trouble = message.status.dispatcherError;
      if (trouble) console.error(`The dispatcher cannot work, and keeps trying: ${trouble}`);
    },
    end() {},
  };
}

/** Each is said once, since a tight machine is short again after every start. */
const SHORTAGES = {
  memory: "The machine is short of memory, so cards start as it comes free.",
  disk: "The machine is short of disk space, so cards start as it comes free.",
};

/** For one swarm, the heading and the result say as much. */
const FRAMING = new Set<Event["type"]>(["swarm.created", "swarm.settled"]);

const VERBS: Partial<Record<Event["type"], string>> = {
  "swarm.created": "swarm",
  "swarm.settled": "settled",
  "swarm.paused": "paused",
  "swarm.resumed": "resumed",
  "swarm.cancelled": "cancelling",
  "swarm.merged": "merged",
  "swarm.updated": "update",
  "swarm.rehearsing": "rehearsing",
  "swarm.rehearsed": "rehearsal",
  "swarm.checking": "checking",
  "swarm.checked": "final check",
  "phase.opened": "phase",
  "phase.approved": "approved",
  "card.created": "added",
  "card.started": "started",
  "card.submitted": "checking",
  "card.accepted": "accepted",
  "card.in_review": "in review",
  "card.changes_requested": "sent back",
  "card.conflicted": "conflict",
  "card.done": "done",
  "card.attempt_failed": "retrying",
  "card.failed": "failed",
  "card.deferred": "deferred",
  "card.interrupted": "interrupted",
  "card.blocked": "blocked",
  "card.retried": "retried",
  "card.cancelled": "cancelled",
  "card.dropped": "dropped",
  "card.restored": "restored",
  "card.chosen": "chosen",
  "card.withdrawn": "withdrawn",
};

function verbFor({ type, data }: Pick<Event, "type" | "data">): string | undefined {
  // A run that starts at a later step does not do the work again.
  const resumed = type === "card.started" && CARD_STEPS.slice(1).find((step) => step === data.step);
  if (resumed) return STEPS[resumed].words.doing;
  if (type === "card.delegated") return data.of ? "fanned out" : undefined;
  if (type === "card.cancelled" && data.role === "runner_up") return "runner-up";
  if (type === "card.failed" && data.role === "candidate") return "out";
  if (type === "card.done" && data.role === "candidate") return "passed";
  if (type === "card.checked") return data.status === "running" ? "merging" : undefined;
  if (type === "card.verified") return data.kind === "review" && data.passed ? "approved" : undefined;
  if (type === "card.flagged") {
    const kinds = flagsIn(data);
    return kinds.some((kind) => FLAGS[kind].holdsMerge) ? "flagged" : kinds.length > 0 ? "noted" : undefined;
  }
  return VERBS[type];
}

function subjectOf({ type, data }: Pick<Event, "type" | "data">): string {
  if (type === "swarm.rehearsing") return "the setup and the checks, on the base";
  if (type === "swarm.checking") return "every card's check, on the finished branch";
  if (type === "swarm.updated") return `${count(Number(data.commits), "new commit")} of ${data.from}`;
  if (type === "card.delegated") return `${data.key}: ${count(Number(data.tasks), String(data.of))}`;
  if (type === "swarm.checked")
    return Array.isArray(data.broken) && data.broken.length > 0
      ? `failed: ${list(data.broken)}`
      : "found nothing broken";
  const detail = data.error ?? data.reason ?? data.question ?? data.detail ?? flagNames(flagsIn(data));
  return `${data.key ?? data.name ?? data.title ?? data.into ?? data.standing ?? data.status ?? ""}${detail ? `: ${detail}` : ""}`;
}

/** `place` tells apart the events of several swarms. */
export function describeEvent({ type, at, data }: Event, place = ""): string | undefined {
  const verb = verbFor({ type, data });
  if (!verb) return undefined;
  const subject = subjectOf({ type, data });
  return `${new Date(at).toTimeString().slice(0, 8)}  ${place && `${place}  `}${verb.padEnd(11)}  ${shorten(oneLine(subject), 300)}`.trimEnd();
}
