import { useState } from "react";
import { reveal } from "@/components/create/faults";
import { useParam } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { LOOKS } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { ProgressRing } from "@/components/ui/progress";
import type { SwarmSummary } from "@/lib/contract/views";
import { NAV_ROW, NavLink } from "./nav-link";

const SWARMS_AT_ONCE = 40;

export function SwarmList({ swarms, onNavigate }: { swarms: SwarmSummary[]; onNavigate?: () => void }) {
  const openId = useParam("id");
  const [shown, setShown] = useState(SWARMS_AT_ONCE);
  if (swarms.length === 0) return <p className="px-2 py-1 text-faint text-sm">None on this board yet.</p>;
  return (
    <div className="flex flex-col gap-px">
      {swarms
        .toSorted((a, b) => Number(isUnderWay(b)) - Number(isUnderWay(a)))
        .slice(0, shown)
        .map((swarm) => (
          <NavLink
            key={swarm.id}
            ref={swarm.id === openId ? reveal : undefined}
            href={routes.swarm(swarm.id)}
            current={swarm.id === openId}
            title={swarm.title}
            onClick={onNavigate}
          >
            <SwarmLabel swarm={swarm} />
          </NavLink>
        ))}
      {swarms.length > shown && (
        <button type="button" className={NAV_ROW} onClick={() => setShown(shown + SWARMS_AT_ONCE)}>
          Show older
        </button>
      )}
    </div>
  );
}

/** These come first, so that newer drafts and finished swarms do not bury them. */
function isUnderWay({ standing }: SwarmSummary): boolean {
  return standing === "running" || standing === "needs_you" || standing === "paused";
}

/** The ring shows how far it has got. A swarm that is not running also shows why, by its status's icon. */
function SwarmLabel({ swarm: { title, status, standing, counts, dropped } }: { swarm: SwarmSummary }) {
  const total = Object.values(counts).reduce((sum, amount) => sum + amount, 0) - dropped;
  const fraction = status === "done" ? 1 : counts.done / Math.max(1, total);
  return (
    <>
      <ProgressRing fraction={fraction} tone={LOOKS[standing].tone} />
      <span className="mr-auto truncate">{title}</span>
      {status === "running" ? (
        <span className="font-normal text-soft text-xs">{Math.floor(fraction * 100)}%</span>
      ) : (
        <StatusIcon status={standing} />
      )}
    </>
  );
}
