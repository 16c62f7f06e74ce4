import { ChartGantt } from "lucide-react";
import { useForecast } from "@/components/data/forecasts";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Button } from "@/components/ui/button";
import type { SwarmResult } from "@/lib/contract/views";
import { AdviceList, ApplyToSwarm } from "./advice-list";
import { Stats } from "./stats";

/** What starting a draft would mean, and the best way to make it sooner. */
export function DraftForecast({ swarm }: { swarm: SwarmResult }) {
  const { data: forecast, error } = useForecast(swarm, { brief: false });
  const open = useOpenOverlay();
  if (error) return <p className="text-sm text-soft">There is no forecast. {error.message}</p>;
  if (!forecast || forecast.cards === 0) return null;
  return (
    <section aria-label="Forecast" className="flex flex-col gap-2.5 rounded-xl border bg-raised p-3 shadow-card">
      <div className="flex gap-x-5 gap-y-2.5 max-md:flex-col md:items-center">
        <Stats forecast={forecast} />
        <Button icon={ChartGantt} onClick={() => open("forecast")}>
          {forecast.advice.length > 0 ? "Forecast and advice" : "Whole forecast"}
        </Button>
      </div>
      <div className="empty:hidden max-md:hidden">
        <AdviceList
          advice={forecast.advice.slice(0, 1)}
          apply={(advice) => <ApplyToSwarm swarmId={swarm.id} advice={advice} />}
        />
      </div>
    </section>
  );
}
