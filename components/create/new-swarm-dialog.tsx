import { useRouter } from "next/navigation";
import { useState } from "react";
import { useCreateSwarm } from "@/components/data/swarms";
import type { OverlayProps } from "@/components/navigation/overlays";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { Dialog } from "@/components/ui/dialog";
import { Faults } from "./faults";
import { PlanEditor } from "./plan-editor";
import { StartOrDraft } from "./start-or-draft";

export function NewSwarmDialog({ onClose }: OverlayProps) {
  const router = useRouter();
  const board = useBoard().name;
  const create = useCreateSwarm();
  const [plan, setPlan] = useState("");
  const disabled = plan.trim() === "" || create.isPending;

  function submit({ draft }: { draft?: string }) {
    if (disabled) return;
    const onSuccess = ({ id }: { id: string }) => {
      router.push(routes.swarm(id));
      onClose();
    };
    create.mutate({ plan, board, draft: draft !== undefined }, { onSuccess });
  }

  return (
    <Dialog
      wide
      title="New swarm"
      onClose={onClose}
      onSubmit={submit}
      actions={<StartOrDraft label="Start" disabled={disabled} />}
    >
      <PlanEditor plan={plan} onChange={setPlan} error={create.error} />
      <Faults error={create.error} />
    </Dialog>
  );
}
