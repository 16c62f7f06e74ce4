import type { Shape } from "./parallel";

/** The keys of the cards that no other waits for. If there is just one, it comes after all the rest. */
export function finalCards({ phases, cards, dependencies }: Shape): string[] {
  const peopled = new Set(cards.map(({ phaseId }) => phaseId));
  const last = phases.findLast(({ id }) => peopled.has(id))?.position ?? 0;
  const lastBarrier = phases.findLastIndex(({ barrier, position }) => barrier && position <= last);
  const awaited = new Set(dependencies.map(({ afterId }) => afterId));
  return phases.slice(Math.max(0, lastBarrier)).flatMap(({ id, mode }) => {
    const own = cards.filter(({ phaseId }) => phaseId === id);
    return (mode === "sequential" ? own.slice(-1) : own).flatMap((card) => (awaited.has(card.id) ? [] : card.key));
  });
}
