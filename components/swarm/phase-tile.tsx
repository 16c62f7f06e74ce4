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
  const [mode, ...terms] = termsOf(phase);

  return (
    <div
      className={clsx(
        "relative flex h-7.5 flex-1 items-center gap-2 whitespace-nowrap rounded-lg border px-2.5 text-faint text-sm pointer-coarse:h-9",
        OUTLINES[status],
        chosen && "outline-2 outline-accent outline-offset-1",
      )}
    >
      <StatusIcon status={status === "waiting" ? "queued" : status} />
      <button
        type="button"
        aria-pressed={chosen}
        title={chosen ? "Show every phase" : `${mode}. Show only ${phase.name}`}
        className="-ml-0.5 max-w-48 shrink-0 truncate rounded font-medium text-base text-ink after:absolute after:inset-0 after:rounded-lg hover:after:bg-hover/40"
        onClick={() => setParam("phase", chosen ? null : phase.id)}
      >
        {phase.name}
      </button>
      <SegmentedBar {...sharesOf(own)} short />
      <span>
        {countOf("done", own).toLocaleString("en")} of {wanted.toLocaleString("en")}
      </span>
      <ModeGlyph mode={phase.mode} />
      <span className={clsx(terms.length === 0 && "sr-only")}>
        <span className="sr-only">{terms.length > 0 ? `${mode} · ` : mode}</span>
        {terms.join(" · ")}
      </span>
      {delegated > 0 && (
        <span className="flex items-center gap-1">
          <Network className="size-3" /> {delegated} <span className="sr-only">delegated</span>
        </span>
      )}
      {phase.gate === "closed" && approvable && <Gate phase={phase} />}
      {phase.gate === "approved" && (
        <span className="flex items-center gap-1">
          <LockOpen className="size-3" /> Approved
        </span>
      )}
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
      className={clsx("relative -mr-2 h-6! px-2!", due ? "border-amber/60 text-amber" : "text-soft")}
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
