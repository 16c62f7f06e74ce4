import { CornerLeftUp } from "lucide-react";
import { useSwarm } from "@/components/data/swarms";
import { CompareButton } from "@/components/fan-out/compare-button";
import { openCard } from "@/components/navigation/params";
import { shownStatus } from "@/components/status/looks";
import { sharesOf } from "@/components/status/shares";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { SegmentedBar } from "@/components/ui/progress";
import { openingSentence } from "@/components/ui/text";
import { awaitsChoice, titleOf } from "@/lib/contract/fan-out";
import type { CardDetail, CardView } from "@/lib/contract/views";
import { Section, ShortList } from "./section";

export function ParentLink({ card: { parentId, parent: key, role, swarmId } }: { card: CardDetail }) {
  const parent = useSwarm(swarmId).data?.cards.find(({ id }) => id === parentId);
  if (!parentId) return null;
  return (
    <button
      type="button"
      className="mb-1 flex max-w-full items-center gap-1.5 rounded text-faint text-sm hover:text-ink"
      onClick={() => openCard(parentId)}
    >
      <CornerLeftUp />
      <span className="truncate">
        {role ? `${role === "item" ? "An item" : "A candidate"} of` : "Delegated by"}{" "}
        <span className="font-medium text-accent">{parent?.title ?? key}</span>
      </span>
    </button>
  );
}

export function Children({ card }: { card: CardDetail }) {
  const { children, each, bestOf } = card;
  // A choice that is still to be made lists them itself.
  if (children.length === 0 || awaitsChoice(card)) return null;
  const bar = sharesOf(children);
  return (
    <Section title={each ? "Items" : bestOf ? "Candidates" : "Children"} note={bar.label}>
      <SegmentedBar {...bar} />
      <ChildList cards={each ? children.toSorted((a, b) => Number(isTrouble(b)) - Number(isTrouble(a))) : children} />
      {bestOf && <CompareButton id={card.id} />}
    </Section>
  );
}

/** Among hundreds of items, these must not be the ones behind "Show more". */
function isTrouble({ status, trust }: CardView): boolean {
  return ["failed", "blocked", "review"].includes(status) || trust === "flagged";
}

export function ChildList({ cards }: { cards: CardView[] }) {
  return (
    <ShortList items={cards} keyOf={(child) => child.id}>
      {(child) => <ChildRow child={child} />}
    </ShortList>
  );
}

function ChildRow({ child }: { child: CardView }) {
  const { id, role, profile, handoff, error, waitingOn } = child;
  return (
    <button
      type="button"
      className="grid w-full grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2 px-2.5 py-1.5 text-left text-sm -outline-offset-2 hover:bg-hover"
      onClick={() => openCard(id)}
    >
      <StatusIcon status={shownStatus(child)} />
      <span className="truncate font-medium">{titleOf(child)}</span>
      <span className="flex items-center gap-2">
        <TrustMark card={child} compact />
        <span className="max-w-32 truncate text-faint">{profile}</span>
      </span>
      <span className="col-span-2 col-start-2 truncate text-soft">
        {openingSentence((role === "runner_up" ? null : error) ?? handoff?.summary ?? waitingOn?.text ?? "")}
      </span>
    </button>
  );
}
