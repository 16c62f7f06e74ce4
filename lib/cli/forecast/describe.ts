import type { Advice, Basis, Forecast } from "../../board/forecast";
import { Refusal } from "../../board/refusal";
import { describeCostRange } from "../../board/time-left";
import { count } from "../../board/words";
import { dollars, duration } from "../../contract/report-words";
import { oneLine, paint, printable } from "../terminal";

export interface ForecastOptions {
  json?: boolean;
  apply?: string;
}

const out = process.stdout;
const LONGEST_PATH = 12;

const SOURCES: Record<Basis, string> = {
  estimate: "estimated",
  card: "from their own history",
  profile: "from cards like them",
  guess: "guessed",
};

export function printForecast(forecast: Forecast, { json }: ForecastOptions, command: string): void {
  for (const warning of forecast.warnings) console.error(`Warning: ${printable(warning)}`);
  console.log(json ? JSON.stringify(forecast, null, 2) : describe(forecast, command));
}

export function chooseAdvice({ advice }: Forecast, number: string): Advice {
  const chosen = advice[Number(number) - 1];
  if (chosen?.edits.length) return chosen;
  if (chosen) throw new Refusal("bad_input", `--apply cannot make that change for you. ${chosen.text}`);
  const choice = advice.length > 0 ? `Give a number from 1 to ${advice.length}.` : "This forecast gives no advice.";
  throw new Refusal("bad_input", `There is no advice with the number ${number}. ${choice}`);
}

function describe(forecast: Forecast, command: string): string {
  const { cards, atLeast, seconds, lowerBoundSeconds, criticalPath, workers, durations } = forecast;
  const advice = forecast.advice.map((each, index) => describeAdvice(each, index + 1, command));
  if (cards === 0) return ["No card is left that can run.", ...advice].join("\n\n");
  const sources = Object.entries(SOURCES).flatMap(([basis, words]) =>
    durations[basis as Basis] ? `${durations[basis as Basis]} ${words}` : [],
  );
  const figures = [
    [
      "Lower bound",
      `${duration(lowerBoundSeconds)} (critical path ${duration(forecast.criticalPathSeconds)}, work ${duration(forecast.workSeconds)})`,
    ],
    ["Critical path", pathText(criticalPath)],
    ["Useful workers", atLeast ? `at least ${workers.useful}` : `${workers.useful}; more would not help`],
    ["Durations", sources.join(", ")],
    ["Cost", costText(forecast)],
  ];
  const [time, size] = atLeast ? ["At least", "at least "] : ["About", ""];
  return [
    paint(
      "bold",
      `${time} ${duration(seconds)} for ${size}${count(cards, "card")} on ${count(workers.limit, "worker")}.`,
      out,
    ),
    rows(figures),
    `${paint("bold", "Bounds", out)}\n${rows(forecast.bounds.map(({ name, value }) => [name, value]))}`,
    ...advice,
    paint("dim", forecast.assumes.join(" "), out),
  ].join("\n\n");
}

function describeAdvice({ text, assumes, savesSeconds, edits }: Advice, number: number, command: string): string {
  const action = edits.length > 0 ? [`   To apply it: ${command} --apply ${number}`] : [];
  const heading = `${paint("bold", `${number}. Save ${duration(savesSeconds)}.`, out)} ${oneLine(text)}`;
  return [heading, paint("dim", `   This assumes ${assumes}.`, out), ...action].join("\n");
}

function rows(pairs: string[][]): string {
  return pairs.map(([name = "", value = ""]) => `  ${paint("dim", name.padEnd(19), out)}${oneLine(value)}`).join("\n");
}

function pathText(keys: string[]): string {
  const half = LONGEST_PATH / 2;
  const shown =
    keys.length > LONGEST_PATH
      ? [...keys.slice(0, half), `(${keys.length - LONGEST_PATH} more)`, ...keys.slice(-half)]
      : keys;
  return shown.join(" → ");
}

function costText(forecast: Forecast): string {
  const { capUsd } = forecast.cost;
  const range = describeCostRange(forecast, dollars) ?? "unknown";
  return capUsd === null ? range : `${range}; its budgets stop it at ${dollars(capUsd)}`;
}
