import { Hourglass } from "lucide-react";
import { useForecast } from "@/components/data/forecasts";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Figure } from "@/components/ui/chip";
import { useNow } from "@/components/ui/time";
import { describeTimeLeft } from "@/lib/board/time-left";
import type { SwarmResult } from "@/lib/contract/views";

/** It counts down between forecasts, and opens the whole of one. */
export function TimeLeft({ swarm }: { swarm: SwarmResult }) {
  const { data: forecast, dataUpdatedAt } = useForecast(swarm, { brief: true });
  const open = useOpenOverlay();
  const now = useNow();
  const passed = swarm.status === "running" ? Math.max(0, now - dataUpdatedAt) / 1000 : 0;
  if (!forecast || forecast.cards === 0) return null;
  return (
    <button
      type="button"
      title="Open the forecast"
      className="-mx-1.5 flex h-7 items-center rounded-md px-1.5 hover:bg-hover"
      onClick={() => open("forecast")}
    >
      <Figure icon={Hourglass}>{describeTimeLeft(forecast, passed)}</Figure>
    </button>
  );
}
