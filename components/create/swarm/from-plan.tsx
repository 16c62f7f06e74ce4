import { Zap } from "lucide-react";
import { toast } from "sonner";
import { usePlanForecast, useRewritePlan } from "@/components/data/forecasts";
import { useCreateSwarm } from "@/components/data/swarms";
import { AdviceList } from "@/components/forecast/advice-list";
import { Stats } from "@/components/forecast/stats";
import { useBoard } from "@/components/navigation/use-board";
import { Warnings } from "@/components/status/warnings";
import { Button } from "@/components/ui/button";
import { useDraft } from "@/components/ui/use-draft";
import type { Advice } from "@/lib/board/forecast";
import { Faults } from "../faults";
import { PlanEditor } from "../plan-editor";
import { StartOrDraft } from "../start-or-draft";
import { OtherBoard } from "./other-board";
import type { OnMade, Way } from "./way";

export function useFromPlan(onMade: OnMade): Way {
  const board = useBoard().name;
  const create = useCreateSwarm();
  const rewrite = useRewritePlan();
  const { text: plan, setText: setPlan, clear, replace } = useDraft("new swarm plan");
  const { forecast, error: found, stale } = usePlanForecast(plan, board);
  const refused = create.variables?.plan === plan ? create.error : null;
  const disabled = plan.trim() === "" || create.isPending;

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
    submit: ({ draft }) => disabled || create.mutate({ plan, board, draft: draft !== undefined }, { onSuccess }),
    actions: <StartOrDraft label="Start" disabled={disabled} />,
    fields: (
      <>
        <PlanEditor plan={plan} onChange={setPlan} error={refused ?? found} />
        {refused ? <Faults error={refused} /> : <Faults error={found} unasked />}
        {forecast && forecast.board !== board && (
          <OtherBoard named={forecast} shown={board} plan={plan} onRewrite={(text) => replace(plan, text)} />
        )}
        {forecast && !refused && (
          <section aria-label="Forecast" aria-busy={stale} className="space-y-3">
            <Stats forecast={forecast} />
            <AdviceList
              advice={forecast.advice}
              apply={(advice) => (
                <Button icon={Zap} disabled={stale} onClick={() => apply(advice)}>
                  Apply
                </Button>
              )}
            />
            <Warnings warnings={forecast.warnings} />
          </section>
        )}
      </>
    ),
  };
}
