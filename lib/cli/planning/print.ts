import prettyMs from "pretty-ms";
import { stringify } from "yaml";
import { asWorked } from "../../board/fan-out";
import { count } from "../../board/words";
import type { SwarmResult } from "../../contract/views";
import { clip, pad, widthOfKeys } from "../columns";
import type { Connection } from "../connect";
import { type OutputOptions, printJson } from "../output";
import { oneLine, paint, warn } from "../terminal";

const out = process.stdout;
const MOST_CARDS = 15;
const MOST_FORECAST = 1000;

export function printPlan(plan: object, { json }: OutputOptions): void {
  console.log(
    json ? JSON.stringify(plan, null, 2) : stringify(plan, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd(),
  );
}

/** Its shape and its forecast, and what to do with it. */
export async function printDraft(
  swarm: SwarmResult,
  { client, boardUrl }: Connection,
  { json }: OutputOptions,
): Promise<void> {
  const { id, title, phases, cards, counts } = swarm;
  if (json) return printJson(swarm);
  warn(swarm.warnings);
  // Forecasting so many takes seconds, and without an estimate for each the result is most likely a guess.
  const isCostly = cards.length > MOST_FORECAST && cards.some(({ status, estimate }) => status !== "done" && !estimate);
  const forecast = isCostly ? undefined : await client.getForecast({ id, brief: true });
  const width = widthOfKeys(cards.slice(0, 1000));
  const outline = phases.flatMap(({ name, mode }) => {
    const own = cards.filter(({ phase }) => phase === name);
    const lines = own
      .slice(0, MOST_CARDS)
      .map(
        ({ key, title, profile, status }) =>
          `  ${pad(key, width)}  ${clip(oneLine(title), 70)}  ${paint("dim", status === "done" ? "(done already)" : (profile ?? ""), out)}`,
      );
    const rest = own.length > MOST_CARDS ? [`  and ${own.length - MOST_CARDS} more`] : [];
    return [`${paint("bold", name, out)} ${paint("dim", `(${mode})`, out)}`, ...lines, ...rest];
  });
  const hedge = forecast?.atLeast ? "at least" : "about";
  const time =
    forecast?.durations.guess === 0 ? `, ${hedge} ${prettyMs(forecast.seconds * 1000, { unitCount: 2 })}` : "";
  const size = `${count(cards.length, "card")}${counts.done > 0 ? ` (${counts.done.toLocaleString("en")} done)` : ""}`;
  console.log(
    `${outline.join("\n")}\n\n${paint("bold", `${oneLine(title)} is a draft`, out)}: ${size}${time}. (${id})`,
  );
  const look = boardUrl ? `at ${boardUrl}/swarm?id=${id}` : `with \`muster export ${id} --format plan\``;
  if (cards.flatMap(asWorked).some(({ profile, run, status }) => profile === null && run === null && status !== "done"))
    console.error("Warning: some cards do not say who does them, so it cannot start. --profile gives them a profile.");
  const place = swarm.dir === null || swarm.workspace === "scratch" ? "empty scratch directories" : oneLine(swarm.dir);
  console.error(`It will work in ${place}. \`muster edit ${id} dir=PATH\` changes that.`);
  console.error(`Read it ${look}, then run \`muster start ${id}\`.`);
}
