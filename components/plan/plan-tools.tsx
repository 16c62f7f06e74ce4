import { Plus, SlidersHorizontal } from "lucide-react";
import { useEffect, useState } from "react";
import { Allowed } from "@/components/actions/allowed";
import { ActionButton } from "@/components/actions/perform";
import { editingChecks } from "@/components/actions/rehearsal-actions";
import { useEdit } from "@/components/data/editing";
import { setParam } from "@/components/navigation/params";
import { Button } from "@/components/ui/button";
import type { SwarmResult } from "@/lib/contract/views";
import { SwarmSettings } from "./swarm-settings";

/** They stand beside the tabs, where no number of phases can push them out of sight. */
export function PlanTools({ swarm }: { swarm: SwarmResult }) {
  const edit = useEdit(swarm.id);
  const [editing, setEditing] = useState(false);
  const [addedId, setAddedId] = useState<string>();
  const arrivedId = swarm.phases.find(({ id }) => id === addedId)?.id;
  useEffect(() => {
    if (arrivedId) document.querySelector(`[data-phase="${arrivedId}"]`)?.scrollIntoView({ block: "nearest" });
  }, [arrivedId]);

  function addPhase() {
    setParam("phase", null);
    edit.mutate(async (api) => setAddedId((await api.addPhase({ id: swarm.id })).phases.at(-1)?.id));
  }

  return (
    <Allowed to="addPhase">
      <div className="flex gap-1.5 pr-1.5">
        <Button variant="quiet" icon={SlidersHorizontal} onClick={() => setEditing(true)}>
          <span className="max-sm:sr-only">Edit the swarm</span>
        </Button>
        <ActionButton action={editingChecks(swarm.id, "Setup and checks")} variant="quiet" className="max-lg:hidden" />
        <Button
          icon={Plus}
          className="pointer-coarse:border-0 pointer-coarse:bg-transparent pointer-coarse:shadow-none"
          onClick={addPhase}
        >
          <span className="max-sm:sr-only">Add phase</span>
        </Button>
      </div>
      {editing && <SwarmSettings swarm={swarm} onClose={() => setEditing(false)} />}
    </Allowed>
  );
}
