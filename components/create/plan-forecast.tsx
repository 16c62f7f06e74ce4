import type { ReactNode } from "react";
import type { Outlook } from "@/components/data/places";
import { Stats } from "@/components/forecast/stats";
import { formatSeconds } from "@/components/forecast/words";
import { formatDollars } from "@/components/status/usage";
import { Warnings } from "@/components/status/warnings";
import type { Forecast } from "@/lib/board/forecast";
import { describeCostRange, describeGuessing } from "@/lib/board/time-left";

/** The figures that decide whether to start. `children` stand between them and the warnings. */
export function PlanForecast({ outlook: { forecast, stale }, children }: { outlook: Outlook; children?: ReactNode }) {
  if (!forecast) return null;
  const budgets = describeBudgets(forecast);
  return (
    <section aria-label="Forecast" aria-busy={stale} className="space-y-2.5">
      <div className="space-y-2 rounded-lg border bg-well px-3 py-2.5">
        <Stats forecast={forecast} />
        {budgets && <p className="border-t pt-2 text-sm text-soft">{budgets}</p>}
      </div>
      {children}
      <Warnings warnings={forecast.warnings} />
    </section>
  );
}

/** Stands beside Start, where it is seen however long the form is. */
export function ForecastInBrief({ outlook: { forecast } }: { outlook: Outlook }) {
  if (!forecast) return null;
  const guessing = describeGuessing(forecast);
  const time = `${forecast.atLeast ? "At least" : "About"} ${formatSeconds(forecast.seconds)}`;
  const { capUsd } = forecast.cost;
  const cost = describeCostRange(forecast, formatDollars) ?? "cost unknown";
  return (
    <p className="self-center text-sm text-soft max-sm:order-first max-sm:basis-full sm:mr-1.5">
      {time}
      {guessing && ` (${guessing})`} · {cost}
      {capUsd !== null && `, stops at ${formatDollars(capUsd)}`}
    </p>
  );
}

const BUDGETS: Record<string, (amount: string) => string> = {
  "USD in all": (amount) => `$${amount} in all`,
  "Tokens in all": (amount) => `${amount} tokens in all`,
  "USD for a card": (amount) => `$${amount} for a card`,
  "Tokens for a card": (amount) => `${amount} tokens for a card`,
};

function describeBudgets({ bounds }: Forecast): string | undefined {
  const budgets = bounds.flatMap(({ name, value }) => BUDGETS[name]?.(value) ?? []);
  return budgets.length > 0 ? `Budget: ${budgets.join(", ")}.` : undefined;
}
