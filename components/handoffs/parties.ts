import { groupBy } from "../../lib/board/lists";
import { countChildren } from "../../lib/contract/fan-out";
import { type Flow, groupOf, type Passage, passageOf } from "../../lib/contract/flow";
import type { CardView } from "../../lib/contract/views";
import { gaveNothing } from "./rows";

/** Cards that stand alike towards an entry, under the words that say how. */
export interface Party {
  label: string;
  mentions: Mention[];
}

/** One card, or many siblings under one name. `whole` means that no sibling is left out. */
export type Mention = CardView | { name: string; cards: CardView[]; whole: boolean };

type Labels = Record<"handoff" | "nothing", Partial<Record<Passage, string>>>;

const SOURCES: Labels = {
  handoff: { given: "From", due: "Will get from", missed: "Started ahead of" },
  nothing: { given: "Only the error of", due: "Nothing from", missed: "Started ahead of" },
};

const RECEIVERS: Labels = {
  handoff: { given: "To", due: "Will go to", missed: "Too late for" },
  nothing: { given: "Its error went to", due: "Was meant for" },
};

const MOST_NAMES = 3;

export function sourcesOf(card: CardView, flow: Flow): Party[] {
  return partiesOf(flow.sourcesOf(card), SOURCES, (from) => [from, card], card, flow);
}

export function receiversOf(card: CardView, flow: Flow): Party[] {
  return partiesOf(flow.receiversOf(card), RECEIVERS, (to) => [card, to], card, flow);
}

function partiesOf(
  others: CardView[],
  labels: Labels,
  endsOf: (other: CardView) => [CardView, CardView],
  subject: CardView,
  flow: Flow,
): Party[] {
  const byLabel = groupBy(others, (other) => {
    const [from, to] = endsOf(other);
    return labels[gaveNothing(from) ? "nothing" : "handoff"][passageOf(from, to)];
  });
  return [...new Set(Object.values(labels).flatMap((each) => Object.values(each)))].flatMap((label) => {
    const cards = byLabel.get(label) ?? [];
    // A few that were linked by name say more than the crowd that a barrier brings, so they stand apart from it.
    const named = cards.filter((other) => flow.isLinked(...endsOf(other)));
    const apart = named.length <= MOST_NAMES ? named : [];
    const rest = cards.filter((other) => !apart.includes(other));
    const groups = [...apart.map((other) => [other]), ...groupBy(rest, groupOf).values()];
    return groups.length > 0 ? { label, mentions: groups.flatMap((cards) => mentionsOf(cards, subject, flow)) } : [];
  });
}

function mentionsOf(cards: CardView[], subject: CardView, flow: Flow): Mention[] {
  const [first] = cards;
  if (!first || cards.length <= MOST_NAMES) return cards;
  const siblings = flow.siblingsOf(first);
  const whole = cards.length === siblings.length;
  const [amount, total] = [cards, siblings].map(({ length }) => length.toLocaleString("en"));
  const children =
    first.parentId === subject.id
      ? `its ${countChildren(siblings)}`
      : `the ${countChildren(siblings)} of ${first.parent}`;
  const planned = whole ? `all ${total} of ${first.phase}` : `${amount} of the ${total} in ${first.phase}`;
  return [{ name: first.parentId === null ? planned : whole ? children : `${amount} of ${children}`, cards, whole }];
}
