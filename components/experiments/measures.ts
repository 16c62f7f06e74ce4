import { formatSeconds } from "@/components/forecast/words";
import { formatTokens } from "@/components/status/usage";
import type { Measure } from "@/lib/board/experiment";

export interface Quantity {
  label: string;
  /** Its name in a trial and in a variant's result. */
  key: "success" | "seconds" | "tokens" | "usd" | "turns" | "promptReuse" | "overlap" | "peakMemoryBytes";
  format: (value: number) => string;
}

/** A trial may cost a fraction of a cent, and two of them must still be told apart. */
const DOLLARS = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumFractionDigits: 4 });

export const formatPercent = (share: number) => `${Math.round(share * 100)}%`;

export const MEASURED: Record<Measure, Quantity> = {
  success: { label: "Success", key: "success", format: formatPercent },
  time: { label: "Time", key: "seconds", format: formatSeconds },
  tokens: { label: "Tokens", key: "tokens", format: formatTokens },
  cost: { label: "Cost", key: "usd", format: DOLLARS.format },
};

export const QUANTITIES: Quantity[] = [
  ...Object.values(MEASURED),
  { label: "Turns", key: "turns", format: formatTokens },
  { label: "Prompt reuse", key: "promptReuse", format: formatPercent },
  { label: "Overlap", key: "overlap", format: formatPercent },
  { label: "Peak memory", key: "peakMemoryBytes", format: (bytes) => `${Math.round(bytes / 2 ** 20)} MB` },
];

/** The one that decides the verdict comes first. */
export function ledBy(measure: Measure, quantities: Quantity[]): Quantity[] {
  return [MEASURED[measure], ...quantities.filter((quantity) => quantity !== MEASURED[measure])];
}

export function signed(value: number, format: Quantity["format"]): string {
  return `${value < 0 ? "−" : value > 0 ? "+" : ""}${format(Math.abs(value))}`;
}
