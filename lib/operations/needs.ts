import { holdsMerge } from "../board/flag";
import { sum } from "../board/lists";
import { whyHeld } from "../board/rehearsal";
import type { Swarm } from "../board/swarm";
import { count, shorten } from "../board/words";
import type { Need } from "../contract/need";
import { findNeeds } from "../scheduler/needs";
import type { SwarmNode } from "../scheduler/nodes";
import { isCard, type Obstacle } from "../scheduler/obstacles";
import type { Store } from "../store/store";
import type { Call, Handler } from "./call";
import { seesCard, seesSwarm } from "./rights";

export const listNeeds: Handler<"listNeeds"> = ({ board: wanted }, call) => {
  const { dispatcher, store } = call;
  const needs = new Map<string, Need>();
  for (const [obstacle, heldUp] of findNeeds([...dispatcher.scheduler.graph.swarms.values()])) {
    const swarm = store.swarms.get(obstacle.swarm.swarm.id);
    if (wanted !== undefined && swarm.board !== wanted) continue;
    if (!(isCard(obstacle) ? seesCard(store.cards.get(obstacle.card.id), call) : seesSwarm(swarm.id, call))) continue;
    const { id, title, board, loose } = swarm;
    const need = describe(obstacle, swarm, store);
    // A resting profile or a swarm's spent budget stops many cards, and counts as one need.
    const subject = need.cardId ?? need.phaseId ?? `${id} ${need.kind} ${need.title}`;
    const stopped = Number(need.kind === "budget" && need.cardId === null);
    const holdsUp = (needs.get(subject)?.holdsUp ?? 0) + heldUp + stopped;
    needs.set(subject, { cancelled: false, ...need, swarm: { id, title, board, loose }, holdsUp });
  }
  const doubts = [...dispatcher.scheduler.graph.swarms.values()]
    .filter(({ swarm }) => (wanted ?? swarm.board) === swarm.board && !["draft", "cancelled"].includes(swarm.status))
    .flatMap((node) => doubtsIn(node, call));
  return {
    needs: [...doubts, ...heldPullRequests(wanted, call), ...[...needs.values()].sort((a, b) => b.holdsUp - a.holdsUp)],
  };
};

/** Lists a failed rehearsal, and the flags that hold the merge. A check that is broken for many cards counts as one need. */
function doubtsIn({ swarm: { id, rehearsal }, flagged, phases }: SwarmNode, call: Call): Need[] {
  const holdsUp = rehearsal?.status === "held" ? sum(phases, ({ counts }) => counts.active) : 0;
  if (holdsUp + flagged.size === 0) return [];
  const { title, board, loose } = call.store.swarms.get(id);
  const common = { swarm: { id, title, board, loose }, phaseId: null, cancelled: false };
  const needs: Need[] = [];
  if (holdsUp > 0 && seesSwarm(id, call))
    needs.push({ ...common, kind: "rehearsal", cardId: null, title, text: whyHeld(rehearsal), holdsUp });
  const broken = new Set<string | undefined>();
  for (const card of [...flagged]
    .map((node) => call.store.cards.get(node.card.id))
    .sort((a, b) => a.position - b.position)) {
    const flags = card.flags?.filter((flag) => holdsMerge(flag) && !(flag.kind === "broken" && broken.has(flag.check)));
    if (!flags?.length || !seesCard(card, call)) continue;
    for (const { check } of flags) broken.add(check);
    const text = flags.map((flag) => flag.text).join("\n\n");
    needs.push({ ...common, kind: "flag", cardId: card.id, title: card.title, text, holdsUp: 0 });
  }
  return needs;
}

function heldPullRequests(wanted: string | undefined, call: Call): Need[] {
  return call.store.pullRequests.open().flatMap(({ swarmId: id, repo, number, held }) => {
    if (held === null || !seesSwarm(id, call)) return [];
    const { title, board, loose } = call.store.swarms.get(id);
    const need = { kind: "pull_request", phaseId: null, cardId: null, title: `${repo}#${number}`, text: held } as const;
    return (wanted ?? board) === board
      ? { ...need, swarm: { id, title, board, loose }, holdsUp: 0, cancelled: false }
      : [];
  });
}

function describe(
  obstacle: Obstacle,
  swarm: Swarm,
  store: Store,
): Omit<Need, "swarm" | "holdsUp" | "cancelled"> & { cancelled?: true } {
  if (!isCard(obstacle)) {
    const { id: phaseId, name: title } = obstacle.phase;
    const text = `Its ${count(obstacle.cards.length, "card")} can start once you approve.`;
    return { kind: "gate", phaseId, cardId: null, title, text };
  }
  const { id: cardId, title, status, detail, blockedOn, flags } = store.cards.get(obstacle.card.id);
  const { profile } = obstacle.card;
  const streak = obstacle.resting && profile !== null ? store.streaks.find(profile) : undefined;
  if (streak) {
    const text = `It rests, because ${streak.cards} cards in a row failed alike. ${streak.error}`;
    return { kind: "profile", phaseId: null, cardId: null, title: streak.profile, text };
  }
  const card = { phaseId: null, cardId, title, text: detail ?? "" };
  if (blockedOn === "swarm_budget") return { ...card, kind: "budget", cardId: null, title: swarm.title };
  if (blockedOn) return { ...card, kind: blockedOn === "answer" ? "question" : blockedOn };
  if (status === "review") {
    const doubts = flags?.filter(holdsMerge).map(({ text }) => text) ?? [];
    const result = detail ?? shorten(store.handoffs.latestOf(cardId)?.summary ?? "", 1000);
    return { ...card, kind: "review", text: [...doubts, result].join("\n\n") };
  }
  if (status === "draft") return { ...card, kind: "draft", text: "It is a draft, and queued cards wait for it." };
  if (status === "failed") return { ...card, kind: "failure" };
  const fix = swarm.repository ? "Retry it, mark it done or drop it." : "Retry it, or mark it done.";
  const text = `It was cancelled, and other work cannot finish without it. ${fix}`;
  return { ...card, kind: "failure", cancelled: true, text: detail ? `${detail}\n\n${text}` : text };
}
