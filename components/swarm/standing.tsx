import clsx from "clsx";
import { Flag, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/actions/perform";
import { waiving } from "@/components/actions/rehearsal-actions";
import { isBeingChecked } from "@/components/merge/readiness";
import { setParam, useParam } from "@/components/navigation/params";
import { HeldRehearsal } from "@/components/rehearsal/held";
import { NEED_LOOKS } from "@/components/status/needs";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { TONES } from "@/components/ui/tone";
import type { SwarmResult } from "@/lib/contract/views";

/** What holds the whole swarm, at its start or at its end, which no one card would tell. */
export function Standing({ swarm }: { swarm: SwarmResult }) {
  const { id, status, flagged } = swarm;
  const rehearsal = status === "cancelled" ? undefined : swarm.rehearsal?.status;
  // The report and the review have the flags and the failed rehearsal at their head.
  const view = useParam("view");
  const inReport = view === "report" || view === "review";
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
      {flagged > 0 && !inReport && (
        <Notice
          icon={Flag}
          heading={`${flagged.toLocaleString("en")} flagged`}
          text={`The merge waits until ${flagged === 1 ? "it is" : "each is"} accepted.`}
        >
          <Button onClick={() => setParam("view", "report")}>Read the flags</Button>
        </Notice>
      )}
    </>
  );
}

interface NoticeProps {
  /** Without one, it tells of something that is under way and needs nobody. */
  icon?: LucideIcon;
  heading: string;
  text: string;
  children?: ReactNode;
}

function Notice({ icon: Icon, heading, text, children }: NoticeProps) {
  return (
    <section
      aria-label={heading}
      className={clsx(
        "flex min-h-9 items-center gap-2 rounded-lg border border-current/20 bg-current/5 py-1 pr-1 pl-3 text-sm",
        TONES[Icon ? "amber" : "blue"],
      )}
    >
      {Icon ? <Icon /> : <LoaderCircle className="motion-safe:animate-spin" />}
      <p className="mr-auto flex flex-wrap gap-x-2.5">
        <span className="font-medium">{heading}</span> <span className="text-ink max-sm:sr-only">{text}</span>
      </p>
      <div className="flex text-ink">{children}</div>
    </section>
  );
}
