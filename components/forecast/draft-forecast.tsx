import { ChartGantt, Lightbulb } from "lucide-react";
import { useForecast } from "@/components/data/forecasts";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Button } from "@/components/ui/button";
import type { Forecast } from "@/lib/board/forecast";
import type { SwarmResult } from "@/lib/contract/views";
import { BriefStats } from "./stats";
import { formatSeconds } from "./words";

/** What starting a draft would mean. Its height is fixed, so that the page does not move when the forecast arrives. */
export function DraftForecast({ swarm }: { swarm: SwarmResult }) {
  const { data: forecast, error } = useForecast(swarm, { brief: false });
  if (swarm.cards.length === 0) return null;
  const note = error ? `There is no forecast. ${error.message}` : forecast ? "No card can run." : "Forecasting…";
  return (
    <section
      aria-label="Forecast"
      className="flex h-10.5 items-center gap-x-3 rounded-xl border bg-raised pr-1.5 pl-3 shadow-card pointer-coarse:h-12.5"
    >
      {!error && forecast && forecast.cards > 0 ? (
        <Summary forecast={forecast} />
      ) : (
        <p title={note} className="truncate text-sm text-soft">
          {note}
        </p>
      )}
    </section>
  );
}

function Summary({ forecast }: { forecast: Forecast }) {
  const open = useOpenOverlay();
  const [best] = forecast.advice;
  return (
    <>
      <BriefStats forecast={forecast} />
      <Button icon={best ? Lightbulb : ChartGantt} title={best?.text} onClick={() => open("forecast")}>
        {best ? (
          <span className="text-green">
            <span className="max-md:sr-only">Advice: </span>save {formatSeconds(best.savesSeconds)}
          </span>
        ) : (
          <span className="max-md:sr-only">Whole forecast</span>
        )}
      </Button>
    </>
  );
}
