import { Flag, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/actions/perform";
import { waiving } from "@/components/actions/rehearsal-actions";
import { isBeingChecked } from "@/components/merge/readiness";
import { setParam, useParam } from "@/components/navigation/params";
import { HeldRehearsal } from "@/components/rehearsal/held";
import { NEED_LOOKS } from "@/components/status/needs";
import { Callout } from "@/components/ui/callout";
import type { SwarmResult } from "@/lib/contract/views";

/** What holds the whole swarm, at its start or at its end, which no one card would tell. */
export function Standing({ swarm }: { swarm: SwarmResult }) {
  const { id, status } = swarm;
  const rehearsal = status === "cancelled" ? undefined : swarm.rehearsal?.status;
  const inReport = useIsInReport();
  return (
    <>
      {rehearsal === "running" && (
        <Notice heading="Rehearsing" text="The setup and the checks are tried on the base before any card starts.">
          {status !== "paused" && <ActionButton action={waiving(id, "Skip it")} variant="quiet" />}
        </Notice>
      )}
      {rehearsal === "held" && !inReport && (
        <Callout
          role="region"
          aria-label="Failed rehearsal"
          tone="amber"
          icon={NEED_LOOKS.rehearsal.icon}
          heading="The rehearsal failed, so no card starts"
        >
          <HeldRehearsal swarmId={id} />
        </Callout>
      )}
      {isBeingChecked(swarm) && (
        <Notice heading="Checking the branch" text="Every card’s check is running on the work as a whole." />
      )}
    </>
  );
}

/** The report and the review have the flags and the failed rehearsal at their head. */
function useIsInReport(): boolean {
  const view = useParam("view");
  return view === "report" || view === "review";
}

export function Flagged({ swarm: { flagged } }: { swarm: SwarmResult }) {
  if (useIsInReport() || flagged === 0) return null;
  const heading = `${flagged.toLocaleString("en")} flagged`;
  return (
    <section aria-label={heading} className="flex shrink-0">
      <button
        type="button"
        title={`The merge waits until ${flagged === 1 ? "it is" : "each is"} accepted.`}
        className="-my-0.5 flex h-6 items-center gap-1.5 rounded-full bg-current/8 px-2.5 font-medium text-amber text-sm hover:bg-current/12 pointer-coarse:h-8"
        onClick={() => setParam("view", "report")}
      >
        <Flag /> {heading} <span className="font-normal text-ink">Read the flags</span>
      </button>
    </section>
  );
}

/** Tells of something that is under way and needs nobody. */
function Notice({ heading, text, children }: { heading: string; text: string; children?: ReactNode }) {
  return (
    <section
      aria-label={heading}
      className="flex min-h-8 items-center gap-2 rounded-lg border border-current/20 bg-current/5 pr-1 pl-3 text-blue text-sm"
    >
      <LoaderCircle className="motion-safe:animate-spin" />
      <p className="mr-auto flex flex-wrap gap-x-2.5">
        <span className="font-medium">{heading}</span> <span className="text-ink max-sm:sr-only">{text}</span>
      </p>
      <div className="flex text-ink">{children}</div>
    </section>
  );
}
