import { formatDuration } from "@/components/ui/time";

export function formatSeconds(seconds: number): string {
  return seconds === 0 ? "0s" : formatDuration(seconds * 1000);
}
