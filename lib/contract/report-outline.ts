import { FLAGS, type FlagKind, holdsMerge } from "../board/flag";
import { groupBy, sum } from "../board/lists";
import { count, list, shorten } from "../board/words";
import { standingOf, testsPassed, topicOf } from "./progress";
import { CONTEST_COLUMNS, contestCells, isOtherCandidate, placingOf } from "./report-contests";
import {
  amount,
  causesOf,
  dollars,
  duration,
  LEAST_WAIT_SECONDS,
  memory,
  percent,
  timedWaits,
  WAIT_WORDS,
} from "./report-words";
import type { ChangeSize, PathStep, Report, CardResult as Result, Risk, Spending } from "./reports";

/** All of it is plain text, some of it written by agents. Whoever shows it must keep it so. */
export interface Section {
  heading: string;
  /** Without columns, the rows are a list of names and descriptions. */
  columns?: string[];
  rows: string[][];
  /** How many more rows the report itself has. */
  omitted: number;
}

export const MOST_ROWS = 30;
const LINE_CHARACTERS = 200;
const COMMAND_CHARACTERS = 40;
/** A person decides on a flag or a failed rehearsal by its text, so more of that is shown. */
const EVIDENCE_CHARACTERS = 1000;

const MOMENT = new Intl.DateTimeFormat("en-GB", {
  ...{ day: "numeric", month: "short", year: "numeric" },
  ...{ hour: "2-digit", minute: "2-digit", timeZoneName: "short" },
});
const TIME_OF_DAY = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

const SPENDING = ["Turns", "Input", "Output", "Reuse", "Cost"];

/** When it started and ended, in the reader's own time zone, which is named because a report may be shared. */
export function timesOf({ swarm: { status, startedAt, settledAt }, at }: Report): string {
  if (startedAt === null) return "";
  const ending = settledAt === null ? "As of" : status === "done" ? "Finished" : "Stopped";
  return `Started ${MOMENT.format(startedAt)}. ${ending} ${MOMENT.format(settledAt ?? at)}.`;
}

/** What a report says after its outcome, in the order in which a person needs it. */
export function outlineOf(report: Report): Section[] {
  const { needs, results, parents, waits, profiles, models, advice, caveats } = report;
  const counted = results.filter((result) => result.counted || result.risk === "decision");
  const isDone = ({ status }: Result) => status === "done";
  const done = counted.filter(isDone);
  const byId = new Map(results.map((result) => [result.cardId, result]));
  const decisions = needs.filter(({ kind }) => kind !== "flag");
  const listed = new Set(decisions.map(({ cardId }) => cardId));
  const unlisted = counted.filter(({ cardId }) => !listed.has(cardId));
  // Where no cost is known, the usage says so once.
  const isMetered = results.some(({ usd }) => usd !== null);
  const rowsOf = (wanted: Risk, isWanted = (_: Result) => true) =>
    unlisted.filter((result) => result.risk === wanted && isWanted(result)).map((each) => resultRow(each, isMetered));
  const rest = (standing: string, trust?: Result["trust"]) =>
    rowsOf("rest", (result) => standingOf(result) === standing && (trust === undefined || result.trust === trust));
  const flagged = (wanted: FlagKind, among = done) => remarkRows(among, wanted);
  const ran = profiles.length > 0;
  const sections = [
    section("Needs a person", [
      ...decisions.map((need) => needRow(need, byId.get(need.cardId ?? ""), isMetered)),
      ...rowsOf("decision"),
    ]),
    section("Flagged: the merge waits for a person", heldRows(done, isMetered)),
    section("Flaky checks", flagged("flaky", counted)),
    section("Stray files", flagged("stray")),
    section("Built on an older result", flagged("outdated", results.filter(isDone))),
    section("Unverified: the worker's word alone", rowsOf("unverified")),
    section("Large", rowsOf("large")),
    section("Verified", rest("done", "verified")),
    section("Done", rest("done", null)),
    section("Not done", [...rest("failed"), ...rest("cancelled")]),
    section("Dropped", rest("dropped")),
    section(
      "Other candidates",
      results.filter(isOtherCandidate).map((each) => resultRow(each, isMetered)),
    ),
    section("Best of several", report.contests.map(contestCells), CONTEST_COLUMNS),
    section("Time", ran ? timeRows(report) : []),
    section("Critical path", pathRows(report), ["Clock", "At", "Card", "Took", "Doing"]),
    section("Waiting", waits.filter(({ seconds }) => seconds >= LEAST_WAIT_SECONDS).map(waitRow), [
      "For",
      "On the critical path",
      "In all",
      "Cards",
    ]),
    section("Delegation", parents.map(parentRow)),
    section("Usage", ran ? usageRows(report) : []),
    section(
      "By profile",
      profiles.some(({ name }) => name !== null)
        ? profiles.map((each) => [each.name ?? "(commands)", amount(each.runs), duration(each.seconds), ...spent(each)])
        : [],
      ["Profile", "Runs", "Time", ...SPENDING],
    ),
    section(
      "By model",
      models.map((each) => [each.name ?? "", amount(each.fallbacks), ...spent(each)]),
      ["Model", "As fallback", ...SPENDING],
    ),
    section(
      "Advice",
      advice.map(({ savesSeconds, text, assumes }) => [
        `Save ${duration(savesSeconds)}`,
        `${text} This assumes ${assumes}.`,
      ]),
    ),
    section(
      "What the figures leave out",
      caveats.map((text) => ["", text]),
    ),
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

function section(heading: string, rows: string[][], columns?: string[]): Section {
  return { heading, columns, rows: rows.slice(0, MOST_ROWS), omitted: Math.max(0, rows.length - MOST_ROWS) };
}

/** A row for each card. A doubt that many share, such as a check that is broken for them all, is told once. */
function heldRows(done: Result[], isMetered: boolean): string[][] {
  const toldOf = new Map<string, string>();
  return done.flatMap((result) => {
    const flags = result.flags.filter(holdsMerge);
    if (flags.length === 0 && result.risk !== "flagged") return [];
    const doubts = flags.map(({ text }) => {
      const first = toldOf.get(text);
      if (first !== undefined) return `It shares the flag of ${first}.`;
      toldOf.set(text, nameOf(result));
      return excerpt(text, EVIDENCE_CHARACTERS);
    });
    const notes = [...new Set(flags.map(({ kind }) => FLAGS[kind].label.toLowerCase())), ...factsOf(result, isMetered)];
    const claim = result.text && `Its worker says: ${excerpt(result.text)}`;
    return [
      [nameOf(result), [notes.length > 0 && `(${notes.join("; ")})`, ...doubts, claim].filter(Boolean).join(" ")],
    ];
  });
}

/** For the flags that hold nothing up. Cards that share one share a row. */
function remarkRows(results: Result[], wanted: FlagKind): string[][] {
  const flags = results.flatMap((result) =>
    result.flags.filter(({ kind }) => kind === wanted).map((flag) => ({ ...flag, name: nameOf(result) })),
  );
  return [...groupBy(flags, ({ text }) => excerpt(text, EVIDENCE_CHARACTERS))].map(([text, its]) => [
    list(
      its.map(({ name }) => name),
      5,
    ),
    text,
  ]);
}

function needRow(need: Report["needs"][number], result: Result | undefined, isMetered: boolean): string[] {
  const { kind, title, text, holdsUp } = need;
  const said = excerpt(text, kind === "rehearsal" ? EVIDENCE_CHARACTERS : LINE_CHARACTERS);
  const what = `${topicOf(need)}${holdsUp > 0 ? `, holds up ${count(holdsUp, "card")}` : ""}`;
  if (!result) return [title, `(${what}) ${said}`];
  return [nameOf(result), `(${[what, ...factsOf(result, isMetered)].join("; ")}) ${said}`];
}

function resultRow(result: Result, isMetered: boolean): string[] {
  const { status, dropped, text } = result;
  const standing = isOtherCandidate(result) ? [placingOf(result)] : status === "done" || dropped ? [] : [status];
  const notes = [...standing, ...factsOf(result, isMetered)];
  return [nameOf(result), `${notes.length > 0 ? `(${notes.join("; ")}) ` : ""}${excerpt(text)}`];
}

/** The facts that Muster observed, to show beside what the worker claims. */
function factsOf({ change, checks, verifiedBy, attempts, usd, usedModel }: Result, isMetered: boolean): string[] {
  const others = testsPassed({ verifiedBy: verifiedBy.filter((kind) => kind !== "check" && kind !== "merged") });
  const passed = [...checks.map((command) => `"${excerpt(command, COMMAND_CHARACTERS)}"`), ...(others ? [others] : [])];
  return [
    ...(change ? [sizeOf(change)] : []),
    ...(passed.length > 0 ? [`passed ${passed.join(", ")}`] : []),
    ...(attempts > 1 ? [count(attempts, "attempt")] : []),
    ...(isMetered && usedModel ? [usd === null ? "cost unknown" : dollars(usd)] : []),
  ];
}

function sizeOf({ files, added, removed, testFiles }: ChangeSize): string {
  if (files === 0) return "no change";
  const tests = testFiles > 0 ? count(testFiles, "test file") : "no test file";
  return `${count(files, "file")}, +${amount(added)} -${amount(removed)}, ${tests}`;
}

function nameOf({ key, parent }: Result): string {
  return parent ? `${parent}/${key}` : key;
}

function excerpt(text: string, characters = LINE_CHARACTERS): string {
  return shorten(text.replace(/\s+/g, " "), characters);
}

function timeRows({ measures, retries, profiles }: Report): string[][] {
  const { wallSeconds, runSeconds, modelSeconds, toolSeconds, overlapSeconds, overlap, cancellation } = measures;
  const runs = sum(profiles, (profile) => profile.runs);
  const wasted = `${duration(retries.seconds)} in ${count(retries.runs, "run")} that failed or broke off`;
  return [
    ["Start to finish", duration(wallSeconds)],
    ["Runs", `${duration(runSeconds)} in ${count(runs, "run")}${retries.runs > 0 ? `, of which ${wasted}` : ""}`],
    ["Models", duration(modelSeconds)],
    ["Tools and commands", duration(toolSeconds)],
    ["Both at once", duration(overlapSeconds) + (overlap === null ? "" : ` (${percent(overlap)} of the time at work)`)],
    ...(cancellation ? [["Cancelled", cancellationText(cancellation)]] : []),
  ];
}

function cancellationText({ runs, clean, seconds }: NonNullable<Report["measures"]["cancellation"]>): string {
  if (clean === null) return `${count(runs, "run")}; whether every process is gone is unknown`;
  return `${count(runs, "run")}; ${clean ? `every process was gone within ${duration(seconds)}` : "a process could not be ended"}`;
}

/** A path that is too long to show keeps its longest steps. */
function pathRows({ criticalPath, swarm }: Report): string[][] {
  const lengthOf = ({ startedAt, endedAt }: PathStep) => (endedAt - startedAt) / 1000;
  const steps = criticalPath.filter((step) => step.runId !== null || lengthOf(step) >= LEAST_WAIT_SECONDS);
  const longest = new Set(steps.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MOST_ROWS));
  return [...steps.filter((step) => longest.has(step)), ...steps.filter((step) => !longest.has(step))].map((step) => [
    TIME_OF_DAY.format(step.startedAt),
    duration((step.startedAt - (swarm.startedAt ?? 0)) / 1000),
    step.key,
    duration(lengthOf(step)),
    doingIn(step),
  ]);
}

function doingIn({ runId, waits }: PathStep): string {
  const said = runId === null ? causesOf(waits) : timedWaits(waits);
  if (!said) return "running";
  return runId === null ? `waiting ${said}` : `running, and waiting ${said}`;
}

function waitRow({ cause, criticalSeconds, seconds, cards }: Report["waits"][number]): string[] {
  return [
    WAIT_WORDS[cause],
    criticalSeconds > 0 ? duration(criticalSeconds) : "none",
    duration(seconds),
    amount(cards),
  ];
}

function parentRow({ key, seconds, idleSeconds, waves }: Report["parents"][number]): string[] {
  const tasks = sum(waves, (wave) => wave.tasks);
  const amounts = waves.map((wave) => amount(wave.tasks));
  const sizes = waves.length > 1 ? ` (${list(amounts, 10)})` : "";
  const idle =
    idleSeconds === null
      ? "its idle time is unknown"
      : `idle for ${duration(idleSeconds)} of ${duration(seconds)} (${percent(seconds > 0 ? idleSeconds / seconds : 0)})`;
  return [key, `${count(tasks, "task")} in ${count(waves.length, "wave")}${sizes}; ${idle}`];
}

function usageRows({ measures, models, largestRun }: Report): string[][] {
  const { turns, inputTokens, outputTokens, promptReuse, usd, messages, peakBytes } = measures;
  const fallbacks = sum(models, (model) => model.fallbacks);
  const largest = largestRun ? `; the largest run was of ${largestRun.key}, with ${memory(largestRun.peakBytes)}` : "";
  const metered = [
    ["Cost", dollars(usd)],
    ["Tokens", `${amount(inputTokens)} in, ${amount(outputTokens)} out`],
    ["Prompt reuse", percent(promptReuse)],
    ["Model turns", amount(turns)],
    ["Fallbacks", fallbacks > 0 ? count(fallbacks, "answer") : "none"],
  ];
  return [
    ...(models.length > 0 ? metered : [["Tokens and cost", "unknown: Muster saw no model request"]]),
    ...(messages > 0 ? [["Messages", `${amount(messages)} between cards`]] : []),
    ["Peak memory", memory(peakBytes) + largest],
  ];
}

function spent({ turns, inputTokens, outputTokens, promptReuse, usd }: Spending): string[] {
  return [amount(turns), amount(inputTokens), amount(outputTokens), percent(promptReuse), dollars(usd)];
}
