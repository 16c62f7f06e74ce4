import clsx from "clsx";
import { Lock, LockOpen, Network } from "lucide-react";
import { ActionButton } from "@/components/actions/perform";
import { approval } from "@/components/actions/swarm-actions";
import { setParam, useParam } from "@/components/navigation/params";
import { countOf, sharesOf } from "@/components/status/shares";
import { StatusIcon } from "@/components/status/status";
import { SegmentedBar } from "@/components/ui/progress";
import type { PhaseStatus } from "@/lib/board/phase";
import { count } from "@/lib/board/words";
import { standingOfPhase } from "@/lib/contract/progress";
import type { CardView, PhaseView } from "@/lib/contract/views";
import { ModeGlyph } from "./mode-glyph";

const OUTLINES: Record<PhaseStatus | "stopped", string> = {
  done: "bg-well",
  cancelled: "bg-well",
  running: "border-blue/70 ring-3 ring-blue/8 bg-raised shadow-card",
  needs_you: "border-amber/70 ring-3 ring-highlight/15 bg-raised shadow-card",
  failed: "border-red/70 ring-3 ring-red/8 bg-raised shadow-card",
  stopped: "border-amber/70 bg-raised shadow-card",
  waiting: "border-line-strong border-dashed",
};

export function PhaseTile({ phase, cards, approvable }: { phase: PhaseView; cards: CardView[]; approvable: boolean }) {
  const chosen = useParam("phase") === phase.id;
  // Children stand outside their phase's order and verdict, so they are counted apart.
  const own = cards.filter(({ parentId }) => parentId === null);
  const wanted = own.filter(({ dropped }) => !dropped).length;
  const delegated = cards.filter(({ parentId, role }) => parentId !== null && role === null).length;
  const status = standingOfPhase(phase, own);

  return (
    <div
      className={clsx(
        "relative flex-1 space-y-1.5 rounded-lg border px-3 pt-2 pb-1.5",
        OUTLINES[status],
        chosen && "outline-2 outline-accent outline-offset-1",
      )}
    >
      <div className="flex items-center gap-1.5">
        <StatusIcon status={status === "waiting" ? "queued" : status} />
        <button
          type="button"
          aria-pressed={chosen}
          title={chosen ? "Show every phase" : `Show only ${phase.name}`}
          className="max-w-48 truncate rounded font-medium after:absolute after:inset-0 after:rounded-lg hover:after:bg-hover/40"
          onClick={() => setParam("phase", chosen ? null : phase.id)}
        >
          {phase.name}
        </button>
        <span className="ml-auto shrink-0 whitespace-nowrap pl-1.5 text-faint text-sm">
          {countOf("done", own).toLocaleString("en")} of {wanted.toLocaleString("en")}
        </span>
      </div>
      <SegmentedBar {...sharesOf(own)} />
      <div className="flex h-6 items-center gap-1.5 text-faint text-sm">
        <ModeGlyph mode={phase.mode} />
        <span className="mr-auto whitespace-nowrap pr-1">{termsOf(phase).join(" · ")}</span>
        {delegated > 0 && (
          <span className="flex items-center gap-1 whitespace-nowrap">
            <Network className="size-3" /> {delegated} delegated
          </span>
        )}
        {phase.gate === "closed" && approvable && <Gate phase={phase} />}
        {phase.gate === "approved" && (
          <span className="flex items-center gap-1">
            <LockOpen className="size-3" /> Approved
          </span>
        )}
      </div>
    </div>
  );
}

function Gate({ phase }: { phase: PhaseView }) {
  const due = phase.status === "needs_you";
  return (
    <ActionButton
      action={approval(phase)}
      icon={Lock}
      title={due ? "This phase waits for your approval" : "Approve ahead of time, so that this phase will not wait"}
      className={clsx("relative -mr-1.5 h-6! px-2!", due ? "border-amber/60 text-amber" : "text-soft")}
    >
      Approve
    </ActionButton>
  );
}

/** Its mode, and then whatever sets it apart from the usual. */
export function termsOf({ mode, workers, need, barrier, onFailure }: PhaseView): string[] {
  const terms = [
    mode === "parallel" ? "Parallel" : "Sequential",
    workers !== null && count(workers, "worker"),
    need !== null && `needs ${need}`,
    !barrier && "opens early",
    onFailure === "continue" && "goes past failures",
  ];
  return terms.filter((term) => term !== false);
}
