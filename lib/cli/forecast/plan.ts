import { readFile, writeFile } from "node:fs/promises";
import type { Advice } from "../../board/forecast";
import { Refusal } from "../../board/refusal";
import { readSource } from "../../config/document/source";
import { editPlanText } from "../../plan/edit-text";
import { decodeText } from "../../system/files";
import { EXIT } from "../exit";
import { Link } from "../run/link";
import { blameFile, readPlanFile } from "../run/plan-file";
import { REHEARSING } from "../run/rehearsal";
import { printable } from "../terminal";
import { chooseAdvice, type ForecastOptions, printForecast } from "./describe";
import { describeRehearsal } from "./rehearsal";

/** Returns the exit code. */
export async function plan(
  path: string,
  options: ForecastOptions & { workers?: number; draft?: boolean; rehearse?: boolean },
): Promise<number> {
  const { workers, draft, rehearse } = options;
  const file = await readPlanFile(path);
  const link = await Link.open();
  const forecastOf = (value: unknown) =>
    link
      .persist(
        (client) => client.forecastPlan({ plan: value, workers, draft, rehearse, base: file.base, cwd: process.cwd() }),
        3,
      )
      .then((forecast) => (workers ? { ...forecast, advice: forecast.advice.map(aboutTheOption) } : forecast));
  if (rehearse) console.error(REHEARSING);
  let forecast = await forecastOf(file.value).catch((error) => blameFile(error, file));

  if (options.apply !== undefined) {
    if (path === "-")
      throw new Refusal("bad_input", "--apply edits a file, so it cannot be used with standard input. Name the file.");
    const advice = chooseAdvice(forecast, options.apply);
    const text = editPlanText(decodeText(await readFile(path)), advice.edits);
    // Only a plan that is still sound is written.
    forecast = await forecastOf(readSource(text).value);
    await writeFile(path, text);
    console.error(`Changed ${file.name}: ${printable(advice.text)}`);
  }
  const { rehearsal } = forecast;
  if (rehearsal && !options.json) console.log(`${describeRehearsal(rehearsal)}\n`);
  printForecast(
    forecast,
    options,
    `muster plan ${path}${workers ? ` --workers ${workers}` : ""}${rehearse ? " --rehearse" : ""}`,
  );
  if (!rehearsal?.some(({ holds }) => holds)) return EXIT.done;
  console.error("The rehearsal failed. Fix the setup or the check before you run the plan.");
  return EXIT.failed;
}

/** The limit that binds is then the option's, and the file's own may already be higher than the one advised. */
function aboutTheOption(advice: Advice): Advice {
  const workers = advice.edits.find(({ phase, card }) => phase === undefined && card === undefined)?.set.workers;
  return workers ? { ...advice, text: `Raise --workers to ${workers}.`, edits: [] } : advice;
}
