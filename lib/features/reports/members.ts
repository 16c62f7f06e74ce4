import { fansOut, isContestant } from "../../board/fan-out";
import { groupBy } from "../../board/lists";
import type { Report } from "../../contract/reports";
import type { PastCard, SwarmHistory } from "./history";
import { secondsOf } from "./intervals";
import { requestsIn, spendingOf } from "./spending";

/**
 * The ids of the cards that count each piece of work once. A card that fans out leaves that to its items or its winner,
 * unless it has none or is held up by something else. The other candidates, and what they delegated, came to nothing.
 */
export function countedIn({ cards }: SwarmHistory): Set<string> {
  const all = [...cards.values()];
  const makersOf = groupBy(all, ({ role, parentId }) => (role === "item" || role === "winner" ? parentId : null));
  const isToldOf = ({ id, status }: PastCard) =>
    makersOf.get(id)?.some((maker) => (status === "done") === (maker.status === "done"));
  const isCounted = (card: PastCard) => (entryOf(card, cards)?.role ?? "winner") === "winner" && !isToldOf(card);
  return new Set(all.filter(isCounted).map(({ id }) => id));
}

/** How each profile's candidates fared, the most wins first. */
export function contestsOf({ cards }: SwarmHistory): Report["contests"] {
  const all = [...cards.values()];
  const workOf = groupBy(all, (card) => entryOf(card, cards));
  return [...groupBy(all.filter(isContestant), ({ profile }) => profile)]
    .map(([profile, entries]) => {
      const runs = entries.flatMap((entry) => workOf.get(entry) ?? []).flatMap(({ runs }) => runs);
      return {
        profile,
        entries: entries.length,
        passes: entries.filter(({ role, status }) => role !== "candidate" || status === "done").length,
        wins: entries.filter(({ role }) => role === "winner").length,
        seconds: secondsOf(entries.flatMap(({ runs }) => runs)),
        usd: spendingOf(requestsIn(runs)).usd,
      };
    })
    .sort((a, b) => b.wins - a.wins || b.passes - a.passes);
}

/** The candidate that the card is, or was delegated by. */
function entryOf(card: PastCard, cards: SwarmHistory["cards"]): PastCard | undefined {
  const parent = cards.get(card.parentId ?? "");
  return isContestant(card) ? card : parent && !fansOut(parent) ? entryOf(parent, cards) : undefined;
}
