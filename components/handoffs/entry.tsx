import clsx from "clsx";
import { ArrowRight, CornerDownRight } from "lucide-react";
import { useMemo } from "react";
import { FlagList } from "@/components/flags/flag-list";
import { openCard } from "@/components/navigation/params";
import { LOOKS, shownStatus } from "@/components/status/looks";
import { ProfileChip } from "@/components/status/profile-chip";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { openingLine } from "@/components/ui/text";
import { Moment } from "@/components/ui/time";
import { hasEnded } from "@/lib/board/card";
import { hasLost, titleOf } from "@/lib/contract/fan-out";
import type { Flow } from "@/lib/contract/flow";
import type { CardView } from "@/lib/contract/views";
import { receiversOf, sourcesOf } from "./parties";
import { type Jump, PartyList } from "./party-list";
import { Result } from "./result";

/** With room, a card stands between its sources and its receivers. Without, they are above and below it. */
const COLUMNS = "@4xl:grid @4xl:grid-cols-[minmax(0,1fr)_1.75rem_minmax(0,3fr)_1.75rem_minmax(0,1fr)]";

const INDENT = 20;
const DEEPEST = 3;

interface EntryProps {
  card: CardView;
  depth: number;
  flow: Flow;
  jump: Jump;
  /** It was jumped to, or its panel is open. */
  marked: boolean;
  resting: boolean;
}

export function Entry({ card, depth, flow, jump, marked, resting }: EntryProps) {
  const [sources, receivers] = useMemo(() => [sourcesOf(card, flow), receiversOf(card, flow)], [card, flow]);
  const isDone = card.status === "done";
  return (
    <article aria-label={titleOf(card)} className={clsx(COLUMNS, "items-start py-2.5 @4xl:py-1.5")}>
      <PartyList
        parties={sources}
        jump={jump}
        side="sources"
        otherwise={card.parent ? `Its task is from ${card.parent}` : "From no other card"}
      />
      {sources.length > 0 && <Arrow className="col-start-2" />}
      <div
        className="col-start-3 flex min-w-0"
        style={{ paddingLeft: Math.max(0, Math.min(depth, DEEPEST) - 1) * INDENT }}
      >
        {depth > 0 && <CornerDownRight className="mt-2.5 mr-1.5 text-faint" />}
        <div
          className={clsx(
            "min-w-0 flex-1 rounded-lg border px-3 py-2",
            isDone ? "space-y-1.5 bg-raised pb-2.5 shadow-card" : "space-y-0.5",
            !isDone && (hasEnded(card.status) ? "bg-well" : "border-line-strong border-dashed"),
            marked && "ring-2 ring-accent",
          )}
        >
          <Heading card={card} />
          {isDone ? <Result card={card} resting={resting} /> : <Absence card={card} />}
          {isDone && card.flags.length > 0 && (
            <div className="border-t pt-2 text-sm">
              <FlagList flags={card.flags} />
            </div>
          )}
        </div>
      </div>
      {receivers.length > 0 && <Arrow className="col-start-4" />}
      <PartyList parties={receivers} jump={jump} side="receivers" otherwise="To no other card" />
    </article>
  );
}

function Arrow({ className }: { className: string }) {
  return <ArrowRight className={clsx("mx-auto mt-3 hidden text-faint @4xl:block", className)} />;
}

function Heading({ card }: { card: CardView }) {
  const { id, status, model, endedAt } = card;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <h3 className="mr-auto flex min-w-0 items-center gap-1.5 font-medium">
        <StatusIcon status={shownStatus(card)} />
        <button
          type="button"
          data-entry={id}
          title={`Open ${card.key}`}
          className={clsx("truncate rounded hover:text-accent", status !== "done" && "text-soft")}
          onClick={() => openCard(id)}
        >
          {titleOf(card)}
        </button>
      </h3>
      <span className="flex min-w-0 items-center gap-2 text-faint text-xs">
        <TrustMark card={card} />
        <span title={model ?? undefined} className="flex min-w-0">
          <ProfileChip card={card} />
        </span>
        {endedAt !== null && (
          <span className="hidden shrink-0 @xl:block">
            <Moment at={endedAt} />
          </span>
        )}
      </span>
    </div>
  );
}

/** Why there is no handoff to read. */
function Absence({ card }: { card: CardView }) {
  const { status, dropped, error, waitingOn } = card;
  const { label } = LOOKS[shownStatus(card)];
  // What a dropped card had handed on may have been read before it went.
  const verdict = hasEnded(status) ? (dropped ? "Nothing flows from it." : "Nothing flowed.") : "Still to come.";
  const reason = openingLine(error ?? waitingOn?.text ?? "") || `${label}.`;
  return (
    <p className="wrap-anywhere line-clamp-2 pl-5 text-faint text-sm">
      <span className={clsx("font-medium", status === "failed" && !hasLost(card) && "text-red")}>{verdict}</span>{" "}
      {reason}
    </p>
  );
}
