import { formatDollars } from "@/components/status/usage";
import { formatDuration } from "@/components/ui/time";
import type { Forecast } from "@/lib/board/forecast";

export function formatSeconds(seconds: number): string {
  return seconds === 0 ? "0s" : formatDuration(seconds * 1000);
}

export function describeCostRange({ lowUsd, highUsd }: Forecast["cost"]): string | null {
  return lowUsd === null || highUsd === null ? null : [...new Set([lowUsd, highUsd].map(formatDollars))].join(" to ");
}
