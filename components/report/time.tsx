import clsx from "clsx";
import { openCard } from "@/components/navigation/params";
import { CriticalMark } from "@/components/status/critical";
import { formatClock } from "@/components/ui/time";
import { capitalize, count } from "@/lib/board/words";
import { fullTitleOf } from "@/lib/contract/fan-out";
import { amount, causesOf, duration, LEAST_WAIT_SECONDS, percent, WAIT_WORDS } from "@/lib/contract/report-words";
import type { PathStep, Report } from "@/lib/contract/reports";
import type { CardView } from "@/lib/contract/views";
import { Facts, Part, Rows, Table } from "./part";

interface TimeProps {
  report: Report;
  cards: Map<string, CardView>;
}

export function Time({ report, cards }: TimeProps) {
  const { measures, retries, waits, parents } = report;
  const { wallSeconds, runSeconds, modelSeconds, toolSeconds, overlap } = measures;
  const atOnce = wallSeconds ? `${(runSeconds / wallSeconds).toFixed(1)} at once, on average` : undefined;
  return (
    <Part title="Where the time went" note="Runs side by side add up to more than the clock shows.">
      <Facts
        facts={[
          ["All runs", duration(runSeconds), atOnce],
          ["Models", duration(modelSeconds), overlap ? `${percent(overlap)} overlap with tools` : undefined],
          ["Tools and commands", duration(toolSeconds)],
          retries.runs > 0
            ? ["Failed or broken off", duration(retries.seconds), `in ${count(retries.runs, "run")}`]
            : ["Failed or broken off", "None"],
        ]}
      />
      <CriticalPath report={report} cards={cards} />
      <Table
        columns={["Waiting for", "On the critical path", "In all", "Cards"]}
        rows={waits
          .filter(({ seconds }) => seconds >= LEAST_WAIT_SECONDS)
          .map(({ cause, criticalSeconds, seconds, cards }) => [
            capitalize(WAIT_WORDS[cause]),
            criticalSeconds > 0 ? duration(criticalSeconds) : "none",
            duration(seconds),
            amount(cards),
          ])}
      />
      <Table
        columns={["Delegating card", "Tasks", "Waves", "Idle"]}
        rows={parents.map(({ key, waves, seconds, idleSeconds }) => [
          key,
          amount(waves.reduce((sum, { tasks }) => sum + tasks, 0)),
          amount(waves.length),
          idleSeconds === null ? duration(null) : `${duration(idleSeconds)} of ${duration(seconds)}`,
        ])}
      />
    </Part>
  );
}

function CriticalPath({ report: { criticalPath }, cards }: TimeProps) {
  const steps = criticalPath.filter((step) => step.runId !== null || secondsOf(step) >= LEAST_WAIT_SECONDS);
  if (steps.length === 0) return null;
  const start = criticalPath[0]?.startedAt ?? 0;
  const length = (criticalPath.at(-1)?.endedAt ?? 0) - start || 1;
  return (
    <>
      <h3 className="flex items-center gap-1.5 pt-1.5 font-medium">
        <CriticalMark decorative />
        Critical path <span className="font-normal text-faint text-sm">What held the finish</span>
      </h3>
      <Rows items={steps}>
        {(step) => (
          <li key={`${step.cardId} ${step.runId} ${step.startedAt}`}>
            <button
              type="button"
              className="grid w-full grid-cols-[1fr_4rem] items-center gap-x-3 gap-y-1 px-3 py-2 text-left -outline-offset-2 hover:bg-hover sm:grid-cols-[1fr_1fr_4rem] md:px-4"
              onClick={() => openCard(step.cardId)}
            >
              <span className="wrap-anywhere line-clamp-4">
                <span className="mr-2 text-faint text-sm">{formatClock(step.startedAt)}</span>
                {fullTitleOf(cards.get(step.cardId) ?? { key: step.key, title: step.key, role: null })}
                {step.runId === null && step.waits[0] && (
                  <span className="text-amber"> waited {causesOf(step.waits)}</span>
                )}
              </span>
              <span className="relative h-2 rounded-full bg-hover max-sm:order-last max-sm:col-span-2">
                <span
                  className={clsx("absolute h-full min-w-1 rounded-full", step.runId ? "bg-accent" : "bg-highlight")}
                  style={{
                    left: `${((step.startedAt - start) / length) * 100}%`,
                    width: `${((step.endedAt - step.startedAt) / length) * 100}%`,
                  }}
                />
              </span>
              <span className="text-right text-sm text-soft">{duration(secondsOf(step))}</span>
            </button>
          </li>
        )}
      </Rows>
    </>
  );
}

function secondsOf({ startedAt, endedAt }: PathStep): number {
  return (endedAt - startedAt) / 1000;
}
