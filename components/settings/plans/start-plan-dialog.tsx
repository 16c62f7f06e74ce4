import { CircleDot, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { Faults } from "@/components/create/faults";
import { PlaceField, usePlace } from "@/components/create/place";
import { PlanForecast } from "@/components/create/plan-forecast";
import { useSavedPlanOutlook } from "@/components/data/places";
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
  const place = usePlace(`saved plan ${plan.name}`);
  const outlook = useSavedPlanOutlook({ name: plan.name, ...place.choice });
  function onSuccess({ id }: { id: string }) {
    place.forget();
    router.push(routes.swarm(id));
  }
  return (
    <Dialog
      wide
      title={`Start “${shorten(plan.title, 80)}”`}
      onClose={onClose}
      onSubmit={(fields) =>
        busy || start.mutate({ name: plan.name, inputs: inputsAmong(fields), ...place.demand }, { onSuccess })
      }
      actions={<SubmitButton label="Start" icon={Play} disabled={busy} />}
    >
      <p className="wrap-anywhere line-clamp-4 text-soft">
        {plan.goal ?? `It becomes a swarm on the board “${plan.board}”.`}
      </p>
      <InputFields inputs={plan.inputs} />
      <PlaceField state={place} outlook={outlook} />
      <PlanForecast outlook={outlook} />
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
