import clsx from "clsx";
import { Undo2 } from "lucide-react";
import { ChildrenBar } from "@/components/delegation/children-bar";
import { CardTime } from "@/components/status/card-time";
import { shownStatus } from "@/components/status/looks";
import { workerOf } from "@/components/status/profile-chip";
import { describeRounds } from "@/components/status/progress-label";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { fansOut } from "@/lib/board/fan-out";
import { capitalize } from "@/lib/board/words";
import { hasLost, shapeOf, titleOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import { Concerns, type FaceProps, FlagLabels, ProgressLabel, RelationLabel, Tick } from "./card-labels";
import { LiveLine } from "./live-line";

/** Two lines: what it is, and then who does it and how it stands. One that waits for a person has a third, for its button. */
export function CompactFace({ card, selected, selectable, relation, explained, footroom }: FaceProps) {
  const isSetAside = card.status === "cancelled" || hasLost(card);
  // Why it failed or waits is worth a second line, if it has no button.
  const isExcuse = !footroom && (card.status === "failed" || card.status === "queued");
  return (
    <span className="block px-2 py-1.25 text-xs">
      <span className="flex items-center gap-1.5">
        <Tick {...{ selected, selectable }} />
        <StatusIcon status={shownStatus(card)} />
        <span
          title={card.key === card.id ? card.title : `${card.key}: ${card.title}`}
          className={clsx(
            "wrap-anywhere mr-auto line-clamp-1 font-medium text-base @max-[12rem]:line-clamp-2 @min-[12rem]:break-all",
            isSetAside && "text-faint",
          )}
        >
          {titleOf(card)}
        </span>
        {!relation && <TrustMark card={card} compact />}
        {!relation && <Concerns card={card} compact />}
      </span>
      <span className="flex items-start gap-1.5 pl-5">
        {!footroom && <Worker card={card} />}
        <span className="flex min-w-0 shrink gap-1.5 overflow-hidden whitespace-nowrap empty:hidden **:flex-nowrap">
          <ProgressLabel card={card} />
          <FlagLabels card={card} />
        </span>
        <span
          className={clsx(
            "min-w-0 flex-1 *:whitespace-normal *:text-xs!",
            isExcuse ? "*:line-clamp-2!" : "*:line-clamp-1! *:break-all",
          )}
        >
          {!explained && <LiveLine card={card} />}
        </span>
        {relation ? (
          <RelationLabel relation={relation} />
        ) : (
          card.status === "running" && (
            <span className="shrink-0 text-faint">
              <CardTime card={card} />
            </span>
          )
        )}
      </span>
      <span className="block pl-5 empty:hidden">
        <ChildrenBar parent={card} />
      </span>
      {footroom && (
        <span className="flex h-6 items-end pb-px gap-1.5 pl-5 pointer-coarse:h-9">
          <Worker card={card} />
        </span>
      )}
    </span>
  );
}

function Worker({ card }: { card: CardView }) {
  const { attempts, rounds, fallback, model } = card;
  const name = fansOut(card) ? capitalize(shapeOf(card)) : workerOf(card);
  return (
    <>
      <span
        title={[name, model].filter(Boolean).join(", on ")}
        className={clsx("shrink-0 truncate font-medium text-faint", fansOut(card) ? "max-w-full" : "max-w-2/5")}
      >
        {name}
      </span>
      {fallback && <span className="shrink-0 font-medium text-amber">fallback</span>}
      {attempts > 1 && <span className="shrink-0 text-faint">attempt {attempts}</span>}
      {rounds > 0 && (
        <span title={describeRounds(rounds)} className="relative flex h-4 shrink-0 items-center text-faint">
          <Undo2 className="size-3" />
          <span className="sr-only">{describeRounds(rounds)}</span>
        </span>
      )}
    </>
  );
}
