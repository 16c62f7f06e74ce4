import prettyMs from "pretty-ms";
import type { Card } from "../board/card";
import { isGated } from "../board/phase";
import { whyHeld } from "../board/rehearsal";
import type { Waiting } from "../board/waiting";
import { count, firstLine, list, shorten } from "../board/words";
import { aheadInSequence, awaitedParent, busySequence, type CardNode, type Hold, isOpen } from "./nodes";
import { isCard, type Obstacle, ObstacleFinder } from "./obstacles";
import { isComplete } from "./progress";
import type { Scheduler } from "./scheduler";
import { forShortage } from "./shortage";

const MOST_NAMED = 5;

/**
 * Returns a function that says why a card waits. It is good until the scheduler next changes. `read` gives the whole of
 * a card, for the few reasons that quote it.
 */
export function explainer(
  scheduler: Scheduler,
  now: number,
  read: (id: string) => Card,
): (card: Pick<Card, "id" | "status" | "notBefore">) => Waiting | null {
  const obstacles = new ObstacleFinder();
  return (card) => {
    if (card.status === "blocked") return forPerson(read(card.id));
    if (card.status === "review")
      return { kind: "review", text: read(card.id).detail ?? "It awaits a person's review." };
    const node = scheduler.graph.cards.get(card.id);
    if (card.status === "running") return forHold(node?.hold) ?? null;
    if (card.status !== "queued") return null;
    if (!node) return { kind: "shelved", text: "The swarm is shelved. Bring it back to go on." };

    const { status, rehearsal } = node.swarm.swarm;
    if (status === "draft") return { kind: "draft", text: "The swarm is a draft. Start it to go on." };
    if (status === "paused" && node.standing !== "lost") {
      return { kind: "paused", text: "The swarm is paused. Resume it to go on." };
    }
    if (rehearsal?.status === "running")
      return {
        kind: "rehearsal",
        text: "Waiting for the rehearsal: the setup and the checks are tried on the base first.",
      };
    if (rehearsal?.status === "held") {
      const cause = firstLine(whyHeld(rehearsal)).replace(/:$/, ".");
      return {
        kind: "rehearsal_failed",
        text: `${cause} Mend that and retry the swarm, or resume it to go on anyway.`,
      };
    }
    const obstacle = obstacles.above(node);
    if (obstacle) {
      const first = behind(obstacle, node);
      return { ...first, text: first.text + besides(obstacle, obstacles.allAbove(node)) };
    }
    const pause = card.notBefore === null ? undefined : forPause(read(card.id), now);
    return forOrder(node) ?? pause ?? forHold(scheduler.holds.on(node)) ?? forWorker(node, scheduler);
  };
}

function forPerson({ id, blockedOn, detail }: Card): Waiting {
  const text = detail ?? "It needs an answer.";
  if (blockedOn === "swarm_budget") return { kind: "budget", text };
  return blockedOn === "budget" ? { kind: "budget", text, cardId: id } : { kind: blockedOn ?? "answer", text };
}

function behind(obstacle: Obstacle, node: CardNode): Waiting {
  if (!isCard(obstacle)) {
    const { id: phaseId, name } = obstacle.phase;
    return { kind: "approval", text: `The phase "${name}" needs approval. Approve it to go on.`, phaseId };
  }
  const { id: cardId, key, status, profile } = obstacle.card;
  if (obstacle.resting && profile) {
    const text = `The profile "${profile}" rests, because its last cards all failed alike. Mend the cause, then wake it.`;
    return { kind: "profile", text, profile };
  }
  if (status === "draft") return { kind: "draft", text: `${key} is still a draft. Queue it to go on.`, cardId };
  if (status === "blocked")
    return { kind: "blocked", text: `${key} is blocked. Open it to see what it needs.`, cardId };
  if (status === "review") return { kind: "blocked", text: `${key} awaits review. Approve it to go on.`, cardId };
  const fix = node.after.includes(obstacle) ? "Retry it, or remove the dependency." : "Retry it to go on.";
  return { kind: "failure", text: `${key} ${status === "failed" ? "failed" : "was cancelled"}. ${fix}`, cardId };
}

function besides(first: Obstacle, all: Obstacle[]): string {
  const others = all
    .slice(0, MOST_NAMED + 1)
    .filter((other) => other !== first)
    .slice(0, MOST_NAMED);
  if (others.length === 0) return "";
  const more = all.length - 1 - others.length;
  const names = [...others.map(nameOf), ...(more > 0 ? [`${more} more`] : [])];
  return ` It also waits for ${list(names, names.length)}.`;
}

function nameOf(obstacle: Obstacle): string {
  if (!isCard(obstacle)) return `approval of the phase "${obstacle.phase.name}"`;
  const { key, status } = obstacle.card;
  return `${key} (${obstacle.resting ? "its profile rests" : status === "review" ? "in review" : status})`;
}

function forOrder(node: CardNode): Waiting | undefined {
  const { phase, swarm } = node;
  if (!isOpen(phase)) {
    const previous = swarm.phases.findLast((other) => other.tier < phase.tier && !isComplete(other));
    const gate = isGated(phase.phase) ? ", then for approval" : "";
    const what = previous ? `"${previous.phase.name}" to finish` : `"${phase.phase.name}" to open`;
    return { kind: "phase", text: `Waiting for the phase ${what}${gate}.` };
  }
  const parent = awaitedParent(node)?.card;
  if (parent) return { kind: "after", text: `Waiting for its parent, ${parent.key}, to start.`, cardId: parent.id };
  if (node.unmet > 0) {
    const keys = node.after.filter(({ standing }) => standing !== "done").map(({ card }) => card.key);
    return { kind: "after", text: `Waiting for ${list(keys)} to finish.` };
  }
  const ahead = aheadInSequence(node);
  if (ahead) return { kind: "sequence", text: `Waiting for its turn; ${ahead.card.key} goes first.` };
  return node.live ? { kind: "stopping", text: "Waiting for its previous run to stop." } : undefined;
}

function forPause({ notBefore: until, deferrals, detail, failures }: Card, now: number): Waiting | undefined {
  if (until === null || until <= now) return undefined;
  const left = prettyMs(Math.ceil((until - now) / 1000) * 1000, { unitCount: 2 });
  const cause = shorten(firstLine(detail ?? ""), 200);
  return deferrals > 0
    ? { kind: "deferred", text: `Put off; it tries again within ${left}. ${cause}`, until }
    : { kind: "retry", text: `Attempt ${failures} failed; it tries again within ${left}. ${cause}`, until };
}

function forHold(hold: Hold | undefined): Waiting | undefined {
  if (!hold) return undefined;
  if (hold.kind === "reviews") {
    return {
      kind: "reviews",
      text: `Reviews are at their limit of ${hold.limit}. It starts when a person has done one.`,
    };
  }
  const { id: cardId, key } = hold.by.card;
  const why = hold.kind === "owns" ? "owns some of the same files" : "is resolving its own conflict first";
  return { kind: hold.kind, text: `Waiting for ${key}, which ${why}.`, cardId };
}

function forWorker(node: CardNode, scheduler: Scheduler): Waiting {
  const { slots, liveState } = scheduler;
  const { card, home, parent } = node;
  const full = slots.fullLimit(node);
  if (!full && liveState.awaitsClaim(node)) {
    return { kind: "claim", text: `Ready, and waiting for an external worker to claim it as "${card.profile}".` };
  }
  const forMachine = full ? undefined : liveState.awaitsMachine?.(node);
  if (forMachine) return { kind: "queue", text: forMachine };
  const shortage = full ? undefined : scheduler.shortageAhead(node);
  if (shortage) return forShortage(shortage);
  if (!full) return { kind: "dispatcher", text: "Ready, and waiting for `muster serve` to start it." };
  const phase = `the phase "${home.phase.name}"`;
  const holder = {
    sequence: parent && busySequence(node) !== home ? `the sequence under ${parent.card.key}` : phase,
    phase,
    swarm: "this swarm",
    profile: `the profile "${card.profile}"`,
    server: "the server",
  }[full.scope];
  return { kind: "workers", text: `Waiting for a free worker: ${holder} allows ${count(full.limit, "worker")}.` };
}
