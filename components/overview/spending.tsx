import clsx from "clsx";
import { useState } from "react";
import { formatDollars, formatTokens } from "@/components/status/usage";
import { capitalize } from "@/lib/board/words";
import { describeSpent, describeUnknown, isIdle } from "@/lib/contract/cost-words";
import type { Amounts, Cost, CostRow } from "@/lib/contract/overview";
import { Panel } from "./panel";

/** A day's name is already in the reader's zone, and is parsed as UTC. */
const DAY = { weekday: "short", month: "short", day: "numeric", timeZone: "UTC" } as const;
const HATCHED =
  "border border-faint bg-[repeating-linear-gradient(135deg,var(--color-faint)_0_1px,transparent_1px_4px)]";

export function Spending({ cost }: { cost: Cost }) {
  const [chosenName, choose] = useState<string | null>(null);
  const { rows } = cost;
  const [first, today] = [rows[0], rows.at(-1)];
  const chosen = rows.find(({ name }) => name === chosenName) ?? today;
  const most = Math.max(...rows.map(({ knownUsd }) => knownUsd));
  const unknown = describeUnknown(cost);
  return (
    <Panel title="Spending">
      {isIdle(cost) || !first || !chosen ? (
        <p className="px-4 py-5 text-center text-faint">No use of a model is on record in {rows.length} days.</p>
      ) : (
        <div className="p-4">
          <dl className="flex justify-between gap-4">
            <Total label={`Last ${rows.length} days`} amounts={cost} />
            <Total label={chosen === today ? "Today" : dateOf(chosen)} amounts={chosen} className="text-right" />
          </dl>
          <div
            className="mt-4 flex h-32 border-b"
            onPointerLeave={({ pointerType }) => pointerType === "mouse" && choose(null)}
          >
            {rows.map((day) => (
              <Bar key={day.name} day={day} most={most} isChosen={day === chosen} onChoose={() => choose(day.name)} />
            ))}
          </div>
          <p aria-hidden className="mt-1.5 flex justify-between text-faint text-xs">
            <span>{dateOf(first)}</span>
            <span>Today</span>
          </p>
          {unknown && (
            <p className="mt-3 flex gap-2 text-faint text-sm">
              <span className={clsx("mt-0.5 size-3 shrink-0 rounded-xs", HATCHED)} />
              {unknown}
            </p>
          )}
        </div>
      )}
    </Panel>
  );
}

function Total({ label, amounts, className }: { label: string; amounts: Amounts; className?: string }) {
  return (
    <div className={className}>
      <dt className="text-faint text-sm">{label}</dt>
      <dd className="font-semibold text-xl tracking-tight">{capitalize(spentIn(amounts))}</dd>
      <dd className="min-h-lh text-faint text-sm">
        {amounts.requests > 0 && `${formatTokens(amounts.inputTokens + amounts.outputTokens)} tokens`}
      </dd>
    </div>
  );
}

interface BarProps {
  day: CostRow;
  most: number;
  isChosen: boolean;
  onChoose: () => void;
}

/** What is unknown has no size, so it is a hatched cap of a fixed height. */
function Bar({ day, most, isChosen, onChoose }: BarProps) {
  return (
    <button
      type="button"
      aria-label={`${dateOf(day)}: ${spentIn(day)}`}
      className="flex min-w-0 flex-1 flex-col justify-end gap-0.5 rounded-t px-0.75 hover:bg-hover"
      onPointerEnter={onChoose}
      onFocus={onChoose}
    >
      {!isIdle(day) && day.usd === null && <span className={clsx("h-2.5 shrink-0 rounded-xs", HATCHED)} />}
      {(day.knownUsd > 0 || day.usd === 0) && (
        <span
          className={clsx("min-h-0.5 rounded-t-xs", isChosen ? "bg-accent" : "bg-accent/45")}
          style={{ height: `${most && (day.knownUsd / most) * 88}%` }}
        />
      )}
    </button>
  );
}

function spentIn(amounts: Amounts): string {
  return isIdle(amounts) ? "no requests" : describeSpent(amounts, formatDollars);
}

function dateOf({ name }: CostRow): string {
  return new Date(name ?? 0).toLocaleDateString(undefined, DAY);
}
