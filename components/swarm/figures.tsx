import clsx from "clsx";
import { Clock, Users } from "lucide-react";
import { SwarmBudget } from "@/components/budget/swarm-budget";
import { TimeLeft } from "@/components/forecast/time-left";
import { Figure } from "@/components/ui/chip";
import { Elapsed } from "@/components/ui/time";
import { count } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";

export function Figures({ swarm, className }: { swarm: SwarmResult; className: string }) {
  return (
    <div className={clsx("flex flex-wrap items-center gap-x-3 md:gap-x-4", className)}>
      <Figure icon={Users}>{`${swarm.workers.busy} of ${count(swarm.workers.limit, "worker")}`}</Figure>
      {swarm.startedAt !== null && (
        <Figure icon={Clock}>
          <Elapsed from={swarm.startedAt} to={swarm.settledAt} />
        </Figure>
      )}
      {["running", "paused", "needs_you"].includes(swarm.status) && <TimeLeft swarm={swarm} />}
      <SwarmBudget swarm={swarm} />
    </div>
  );
}
