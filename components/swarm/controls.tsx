import { Ellipsis, ListChecks } from "lucide-react";
import { ActionButton, usePerform } from "@/components/actions/perform";
import { useSwarmActions } from "@/components/actions/use-swarm-actions";
import { useMay } from "@/components/data/me";
import { whyNoMerge } from "@/components/merge/readiness";
import { mayOpen, useOpenOverlay } from "@/components/navigation/overlays";
import { setParam, useParam } from "@/components/navigation/params";
import { REUSES } from "@/components/reuse/reuses";
import { Button, IconButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { SwarmResult } from "@/lib/contract/views";

export function Controls({ swarm }: { swarm: SwarmResult }) {
  const perform = usePerform();
  const { primary, others } = useSwarmActions(swarm);
  const [open, may] = [useOpenOverlay(), useMay()];
  const reuses = REUSES.filter(({ overlay }) => mayOpen(overlay, may));
  // The accent is kept for when the swarm is waiting for the press.
  const obstacle = primary?.verb.name === "mergeSwarm" ? whyNoMerge(swarm) : undefined;
  const isMerge = primary?.verb.name === "mergeSwarm";
  const isProposed = swarm.pullRequest?.state === "open";
  const proposal = isMerge && others.find(({ verb }) => verb.name === "openPullRequest");
  const variant = primary?.verb.name === "pauseSwarm" || obstacle || (isMerge && isProposed) ? "plain" : "primary";
  const awaitsReview =
    useParam("view") !== "review" && swarm.settledAt !== null && swarm.counts.done > 0 && !swarm.git?.merged;
  return (
    <>
      {awaitsReview && (
        <Button icon={ListChecks} onClick={() => setParam("view", "review")}>
          <span className="max-sm:sr-only">Review it all</span>
        </Button>
      )}
      {proposal && <ActionButton action={proposal} className="max-md:hidden" />}
      {primary && (
        <ActionButton action={primary} variant={variant} title={obstacle}>
          <span className="truncate max-sm:max-w-22">{primary.label}</span>
        </ActionButton>
      )}
      {others.length + reuses.length > 0 && (
        <Menu trigger={<IconButton label="More actions" icon={Ellipsis} />}>
          {others.map((action) => (
            <MenuItem key={action.label} icon={action.icon} label={action.label} onSelect={() => perform(action)} />
          ))}
          {others.length > 0 && reuses.length > 0 && <MenuSeparator />}
          {reuses.map(({ overlay, ...look }) => (
            <MenuItem key={overlay} {...look} onSelect={() => open(overlay)} />
          ))}
        </Menu>
      )}
    </>
  );
}
