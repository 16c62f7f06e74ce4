import clsx from "clsx";
import { Square, SquareCheck } from "lucide-react";
import { use } from "react";
import { ConcernMark, ConcernsContext } from "@/components/live/concerns";
import { FLAG_ICONS } from "@/components/status/flags";
import { LOOKS } from "@/components/status/looks";
import { progressLabelOf } from "@/components/status/progress-label";
import { TONES } from "@/components/ui/tone";
import { FLAGS } from "@/lib/board/flag";
import { placingOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import type { Relation } from "./relations";

/* What both the compact and the full face say of a card. */

const RELATION_LABELS: Record<Relation, string> = {
  upstream: "Comes before",
  downstream: "Comes after",
  parent: "Its parent",
  child: "Its child",
};

export interface FaceProps {
  card: CardView;
  selected?: boolean;
  selectable?: boolean;
  relation?: Relation;
  /** A heading above it says why it waits. */
  explained?: boolean;
  /** Leaves space for its buttons. */
  footroom?: boolean;
}

export function RelationLabel({ relation }: { relation: Relation }) {
  return <span className="ml-auto shrink-0 font-medium text-accent text-xs">{RELATION_LABELS[relation]}</span>;
}

export function Tick({ selected, selectable }: Pick<FaceProps, "selected" | "selectable">) {
  if (selected) return <SquareCheck role="img" aria-hidden={false} aria-label="Selected" className="text-accent" />;
  return selectable && <Square className="text-faint" />;
}

export function Concerns({ card, compact }: { card: CardView; compact?: boolean }) {
  const concerns = use(ConcernsContext)[card.id];
  if (card.status !== "running") return null;
  return concerns?.map((concern) => <ConcernMark key={concern.kind} concern={concern} compact={compact} />);
}

export function ProgressLabel({ card }: { card: CardView }) {
  const placing = placingOf(card);
  if (placing)
    return <span className={clsx("block font-medium", TONES[LOOKS[placing].tone])}>{LOOKS[placing].label}</span>;
  const stage = progressLabelOf(card);
  if (!stage) return null;
  const tone = stage.tone ?? (card.step === "review" ? "violet" : LOOKS[card.status].tone);
  return (
    <span className={clsx("wrap-anywhere flex gap-1 font-medium", TONES[tone])}>
      <stage.icon className="mt-0.5 size-3" />
      {stage.label}
    </span>
  );
}

export function FlagLabels({ card: { status, flags } }: { card: CardView }) {
  if (flags.length === 0 || (status !== "done" && status !== "review")) return null;
  return (
    <span className="flex flex-wrap gap-x-2.5 gap-y-0.5">
      {[...new Set(flags.map(({ kind }) => kind))].map((kind) => {
        const { label, holdsMerge } = FLAGS[kind];
        const Icon = FLAG_ICONS[kind];
        return (
          <span
            key={kind}
            className={clsx("flex items-center gap-1", holdsMerge ? "font-medium text-amber" : "text-faint")}
          >
            <Icon className="size-3" />
            {label}
          </span>
        );
      })}
    </span>
  );
}
