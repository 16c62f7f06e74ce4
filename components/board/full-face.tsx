import clsx from "clsx";
import { Monitor, Undo2 } from "lucide-react";
import { ChildrenBar } from "@/components/delegation/children-bar";
import { Shape } from "@/components/fan-out/shape";
import { CardTime, isTimed } from "@/components/status/card-time";
import { shownStatus } from "@/components/status/looks";
import { ModelName } from "@/components/status/model-name";
import { ProfileChip } from "@/components/status/profile-chip";
import { describeRounds } from "@/components/status/progress-label";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { describeBriefly } from "@/components/status/usage";
import { fansOut } from "@/lib/board/fan-out";
import { hasLost, titleOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import { Concerns, type FaceProps, FlagLabels, ProgressLabel, RelationLabel, Tick } from "./card-labels";
import { LiveLine } from "./live-line";

export function FullFace({ card, selected, selectable, relation, explained, footroom }: FaceProps) {
  const isSetAside = card.status === "cancelled" || hasLost(card);
  return (
    <span className={clsx("block space-y-1 px-2.5 py-2 text-sm", footroom && "pb-11.5 pointer-coarse:pb-13.5")}>
      <span className="flex items-center gap-1.5 text-faint text-xs">
        <Tick {...{ selected, selectable }} />
        <StatusIcon status={shownStatus(card)} />
        <span className="mr-auto truncate font-mono">{card.key !== card.id && card.key}</span>
        {relation ? <RelationLabel relation={relation} /> : <TrustMark card={card} />}
        {!relation && <Concerns card={card} />}
      </span>
      <span className={clsx("wrap-anywhere line-clamp-2 font-medium text-base", isSetAside && "text-faint")}>
        {titleOf(card)}
      </span>
      {fansOut(card) && <Shape card={card} />}
      <ProgressLabel card={card} />
      <FlagLabels card={card} />
      {!explained && <LiveLine card={card} />}
      <ChildrenBar parent={card} />
      <Foot card={card} />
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
