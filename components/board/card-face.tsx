import clsx from "clsx";
import { Monitor, Square, SquareCheck, Undo2 } from "lucide-react";
import { memo } from "react";
import { ChildrenBar } from "@/components/delegation/children-bar";
import { Shape } from "@/components/fan-out/shape";
import { CardTime, isTimed } from "@/components/status/card-time";
import { FLAG_ICONS } from "@/components/status/flags";
import { LOOKS, shownStatus } from "@/components/status/looks";
import { ModelName } from "@/components/status/model-name";
import { ProfileChip } from "@/components/status/profile-chip";
import { describeRounds, progressLabelOf } from "@/components/status/progress-label";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { describeBriefly } from "@/components/status/usage";
import { TONES } from "@/components/ui/tone";
import { fansOut } from "@/lib/board/fan-out";
import { FLAGS } from "@/lib/board/flag";
import { hasLost, placingOf, titleOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import { LiveLine } from "./live-line";
import type { Relation } from "./relations";

const RELATION_LABELS: Record<Relation, string> = {
  upstream: "Comes before",
  downstream: "Comes after",
  parent: "Its parent",
  child: "Its child",
};

interface CardFaceProps {
  card: CardView;
  open?: boolean;
  selected?: boolean;
  selectable?: boolean;
  relation?: Relation;
  /** Leaves space for a row of buttons. */
  footroom?: boolean;
}

export const CardFace = memo(function CardFace({
  card,
  open,
  selected,
  selectable,
  relation,
  footroom,
}: CardFaceProps) {
  const isSetAside = card.status === "cancelled" || hasLost(card);
  return (
    <span
      className={clsx(
        "block space-y-1 rounded-lg border bg-raised px-2.5 py-2 shadow-card transition-colors",
        open || selected
          ? "border-accent ring-1 ring-accent"
          : relation
            ? "border-accent/70"
            : "hover:border-line-strong",
        relation === "downstream" && "border-dashed",
        footroom && "pb-11.5 pointer-coarse:pb-13.5",
      )}
    >
      <span className="flex items-center gap-1.5 text-faint text-xs">
        {selected && <SquareCheck role="img" aria-hidden={false} aria-label="Selected" className="text-accent" />}
        {selectable && !selected && <Square />}
        <StatusIcon status={shownStatus(card)} />
        <span className="truncate font-mono">{card.key !== card.id && card.key}</span>
        {relation && <span className="ml-auto shrink-0 font-medium text-accent">{RELATION_LABELS[relation]}</span>}
        {!relation && <TrustMark card={card} className="ml-auto" />}
      </span>
      <span className={clsx("wrap-anywhere line-clamp-2 font-medium", isSetAside && "text-faint")}>
        {titleOf(card)}
      </span>
      {fansOut(card) && <Shape card={card} />}
      <ProgressLabel card={card} />
      <FlagLabels card={card} />
      <LiveLine card={card} />
      <ChildrenBar parent={card} />
      <Foot card={card} />
    </span>
  );
});

function ProgressLabel({ card }: { card: CardView }) {
  const placing = placingOf(card);
  if (placing)
    return (
      <span className={clsx("block font-medium text-sm", TONES[LOOKS[placing].tone])}>{LOOKS[placing].label}</span>
    );
  const stage = progressLabelOf(card);
  if (!stage) return null;
  const tone = stage.tone ?? (card.step === "review" ? "violet" : LOOKS[card.status].tone);
  return (
    <span className={clsx("wrap-anywhere flex gap-1.5 font-medium text-sm", TONES[tone])}>
      <stage.icon className="mt-px" />
      {stage.label}
    </span>
  );
}

function FlagLabels({ card: { status, flags } }: { card: CardView }) {
  if (flags.length === 0 || (status !== "done" && status !== "review")) return null;
  return (
    <span className="flex flex-wrap gap-x-2.5 gap-y-0.5 text-sm">
      {[...new Set(flags.map(({ kind }) => kind))].map((kind) => {
        const { label, holdsMerge } = FLAGS[kind];
        const Icon = FLAG_ICONS[kind];
        return (
          <span
            key={kind}
            className={clsx("flex items-center gap-1.5", holdsMerge ? "font-medium text-amber" : "text-faint")}
          >
            <Icon />
            {label}
          </span>
        );
      })}
    </span>
  );
}

function Foot({ card }: { card: CardView }) {
  const { attempts, rounds, machine, model, fallback, usage } = card;
  const spent = describeBriefly(usage);
  return (
    <span className="block space-y-1 pt-0.5 text-faint text-xs">
      <span className="flex items-center gap-2 whitespace-nowrap">
        {!fansOut(card) && <ProfileChip card={card} />}
        <span className="ml-auto">{attempts > 1 && `attempt ${attempts}`}</span>
        {isTimed(card) && (
          <span>
            <CardTime card={card} />
          </span>
        )}
      </span>
      {rounds > 0 && (
        <span className="flex items-center gap-1">
          <Undo2 className="size-3" />
          {describeRounds(rounds)}
        </span>
      )}
      {machine && status !== "queued" && (
        <span className="flex items-center gap-1">
          <Monitor role="img" aria-hidden={false} aria-label="Machine" className="size-3" />
          <span className="truncate">{machine}</span>
        </span>
      )}
      {model && <ModelName model={model} fallback={fallback} />}
      {spent && <span className="block truncate">{spent}</span>}
    </span>
  );
}
