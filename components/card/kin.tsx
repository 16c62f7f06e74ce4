import { CornerLeftUp } from "lucide-react";
import { useSwarm } from "@/components/data/swarms";
import { openCard } from "@/components/navigation/params";
import { sharesOf } from "@/components/status/shares";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { SegmentedBar } from "@/components/ui/progress";
import { openingSentence } from "@/components/ui/text";
import type { CardDetail, CardView } from "@/lib/contract/views";
import { Section, ShortList } from "./section";

export function ParentLink({ card: { parentId, parent: key, swarmId } }: { card: CardDetail }) {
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
        Delegated by <span className="font-medium text-accent">{parent?.title ?? key}</span>
      </span>
    </button>
  );
}

export function Children({ card: { children } }: { card: CardDetail }) {
  if (children.length === 0) return null;
  const bar = sharesOf(children);
  return (
    <Section title="Children" note={bar.label}>
      <SegmentedBar {...bar} />
      <ShortList items={children} keyOf={(child) => child.id}>
        {(child) => <ChildRow child={child} />}
      </ShortList>
    </Section>
  );
}

function ChildRow({ child }: { child: CardView }) {
  const { id, title, status, profile, handoff, error, waitingOn } = child;
  return (
    <button
      type="button"
      className="grid w-full grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2 px-2.5 py-1.5 text-left text-sm -outline-offset-2 hover:bg-hover"
      onClick={() => openCard(id)}
    >
      <StatusIcon status={status} />
      <span className="truncate font-medium">{title}</span>
      <span className="flex items-center gap-2">
        <TrustMark card={child} compact />
        <span className="max-w-32 truncate text-faint">{profile}</span>
      </span>
      <span className="col-span-2 col-start-2 truncate text-soft">
        {openingSentence(error ?? handoff?.summary ?? waitingOn?.text ?? "")}
      </span>
    </button>
  );
}
