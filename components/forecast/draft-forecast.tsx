import { ChartGantt } from "lucide-react";
import { useForecast } from "@/components/data/forecasts";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Button } from "@/components/ui/button";
import type { SwarmResult } from "@/lib/contract/views";
import { AdviceList, ApplyToSwarm } from "./advice-list";
import { BriefStats } from "./stats";

/** What starting a draft would mean, and the best way to make it sooner. */
export function DraftForecast({ swarm }: { swarm: SwarmResult }) {
  const { data: forecast, error } = useForecast(swarm, { brief: false });
  const open = useOpenOverlay();
  if (error) return <p className="text-sm text-soft">There is no forecast. {error.message}</p>;
  if (!forecast || forecast.cards === 0) return null;
  return (
    <section aria-label="Forecast" className="flex flex-col gap-1.5 rounded-xl border bg-raised p-1.5 shadow-card">
      <div className="flex items-center gap-x-3 pl-1.5">
        <BriefStats forecast={forecast} />
        <Button icon={ChartGantt} onClick={() => open("forecast")}>
          <span className="max-md:sr-only">
            {forecast.advice.length > 0 ? "Forecast and advice" : "Whole forecast"}
          </span>
          {forecast.advice.length > 0 && (
            <span aria-hidden className="text-green md:hidden">
              Advice
            </span>
          )}
        </Button>
      </div>
      <div className="empty:hidden max-md:hidden">
        <AdviceList
          brief
          advice={forecast.advice.slice(0, 1)}
          apply={(advice) => <ApplyToSwarm swarmId={swarm.id} advice={advice} />}
        />
      </div>
    </section>
  );
}
