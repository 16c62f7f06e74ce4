import { Zap } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { useRewritePlan } from "@/components/data/forecasts";
import { usePlanOutlook } from "@/components/data/places";
import { useCreateSwarm } from "@/components/data/swarms";
import { AdviceList } from "@/components/forecast/advice-list";
import { useBoard } from "@/components/navigation/use-board";
import { Button } from "@/components/ui/button";
import { useDraft } from "@/components/ui/use-draft";
import type { Advice } from "@/lib/board/forecast";
import { Faults } from "../faults";
import { PlaceField } from "../place";
import { PlanEditor } from "../plan-editor";
import { ForecastInBrief, PlanForecast } from "../plan-forecast";
import { StartOrDraft } from "../start-or-draft";
import { OtherBoard } from "./other-board";
import type { OnMade, Setting, Way } from "./way";

export const PLAN_DRAFT = "new swarm plan";

export function useFromPlan({ place, isShown, onMade }: Setting, takesFocus: boolean): Way {
  const board = useBoard().name;
  const create = useCreateSwarm();
  const rewrite = useRewritePlan();
  const { text: plan, setText: setPlan, clear, replace } = useDraft(PLAN_DRAFT);
  const isBlank = plan.trim() === "";
  const outlook = usePlanOutlook(isShown && !isBlank ? { plan, board, ...place.choice } : undefined);
  const { forecast, error: found, stale } = outlook;
  const { plan: sent, dir, workspace } = create.variables ?? {};
  const isAsSent = sent === plan && dir === place.choice.dir && workspace === place.choice.workspace;
  const refused = isAsSent ? create.error : null;
  const disabled = isBlank || create.isPending;
  // The editor is fetched only once its tab has been opened.
  const [wasShown, setWasShown] = useState(isShown);
  if (isShown && !wasShown) setWasShown(true);

  function apply({ edits }: Advice) {
    // What was typed while the answer was on its way wins.
    const take = ({ text }: { text: string }) => replace(plan, text);
    rewrite.mutate({ text: plan, edits }, { onSuccess: take, onError: ({ message }) => toast.error(message) });
  }

  const onSuccess: OnMade = (swarm) => {
    clear(plan);
    onMade(swarm);
  };

  return {
    submit: ({ draft }) =>
      disabled || create.mutate({ plan, board, ...place.demand, draft: draft !== undefined }, { onSuccess }),
    actions: (
      <>
        <ForecastInBrief outlook={outlook} />
        <StartOrDraft label="Start" disabled={disabled} />
      </>
    ),
    fields: (
      <>
        {wasShown && (
          <PlanEditor
            plan={plan}
            onChange={setPlan}
            error={refused ?? found}
            dir={place.mayChoose ? (forecast?.dir ?? place.rested.dir) : undefined}
            takesFocus={takesFocus}
          />
        )}
        {refused ? <Faults error={refused} /> : <Faults error={found} unasked />}
        {forecast && forecast.board !== board && (
          <OtherBoard named={forecast} shown={board} plan={plan} onRewrite={(text) => replace(plan, text)} />
        )}
        <PlaceField state={place} outlook={{ ...outlook, error: null }} />
        {forecast && !refused && (
          <PlanForecast outlook={outlook}>
            <AdviceList
              advice={forecast.advice}
              apply={(advice) => (
                <Button icon={Zap} disabled={stale} onClick={() => apply(advice)}>
                  Apply
                </Button>
              )}
            />
          </PlanForecast>
        )}
      </>
    ),
  };
}
