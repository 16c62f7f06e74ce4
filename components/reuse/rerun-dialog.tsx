import { Faults } from "@/components/create/faults";
import { StartOrDraft } from "@/components/create/start-or-draft";
import { useRerun } from "@/components/data/planning";
import { useOpenSwarm } from "@/components/navigation/use-leave";
import { Dialog } from "@/components/ui/dialog";
import { shorten } from "@/lib/board/words";
import { LeftBehind } from "./left-behind";
import type { ReuseProps } from "./reuses";

export function RerunDialog({ swarm, onClose }: ReuseProps) {
  const rerun = useRerun();
  const onSuccess = useOpenSwarm(onClose);
  return (
    <Dialog
      title={`Run “${shorten(swarm.title, 80)}” again?`}
      onClose={onClose}
      onSubmit={({ draft, all }) =>
        rerun.isPending ||
        rerun.mutate({ id: swarm.id, draft: draft !== undefined, all: all !== undefined }, { onSuccess })
      }
      actions={<StartOrDraft label="Start" disabled={rerun.isPending} />}
    >
      <p className="wrap-anywhere text-soft">
        It makes a new swarm of the same plan, under the config as it is now. It works in{" "}
        {swarm.workspace === "scratch" || !swarm.dir ? "empty scratch directories" : swarm.dir}, and this one stays as
        it is.
      </p>
      <LeftBehind swarmId={swarm.id} />
      <Faults error={rerun.error} />
    </Dialog>
  );
}
