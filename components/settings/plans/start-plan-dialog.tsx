import { CircleDot, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { Faults } from "@/components/create/faults";
import { useStartPlan } from "@/components/data/settings";
import type { OverlayProps } from "@/components/navigation/overlays";
import { routes } from "@/components/navigation/routes";
import { SubmitButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { NothingNew, type SavedPlanSummary } from "@/lib/board/saved-plan";
import { shorten } from "@/lib/board/words";
import { InputFields, inputsAmong } from "./input-fields";

export function StartPlanDialog({ plan, onClose }: OverlayProps & { plan: SavedPlanSummary }) {
  const router = useRouter();
  const start = useStartPlan();
  const busy = start.isPending || start.isSuccess;
  const onSuccess = ({ id }: { id: string }) => router.push(routes.swarm(id));
  return (
    <Dialog
      title={`Start “${shorten(plan.title, 80)}”`}
      onClose={onClose}
      onSubmit={(fields) => busy || start.mutate({ name: plan.name, inputs: inputsAmong(fields) }, { onSuccess })}
      actions={<SubmitButton label="Start" icon={Play} disabled={busy} />}
    >
      <p className="wrap-anywhere line-clamp-4 text-soft">
        {plan.goal ?? `It becomes a swarm on the board “${plan.board}”.`}
      </p>
      <InputFields inputs={plan.inputs} />
      {start.error instanceof NothingNew ? (
        <Callout role="status" tone="blue" icon={CircleDot} heading="Nothing to start">
          <p className="whitespace-pre-wrap">{start.error.message}</p>
        </Callout>
      ) : (
        <Faults error={start.error} />
      )}
    </Dialog>
  );
}
