import { maxBy, sum } from "../../board/lists";
import type { SwarmStanding } from "../../board/swarm";
import { count, list } from "../../board/words";
import { standingOf, trustTally } from "../../contract/progress";
import { duration } from "../../contract/report-words";
import type { PathStep, Report } from "../../contract/reports";
import type { PastRun, SwarmHistory } from "./history";
import { secondsOf } from "./intervals";
import { measuresOf } from "./measure";
import { contestsOf, countedIn } from "./members";
import { isOnOwnLogin } from "./run-time";
import { byModel, byProfile, requestsIn } from "./spending";
import { Course } from "./timeline";
import { totalled } from "./waits";
import { parentsOf } from "./waves";

const OPENINGS: Record<SwarmStanding, string> = {
  draft: "Not started",
  running: "Still running after",
  paused: "Paused, and not finished after",
  needs_you: "Stopped for a person after",
  failed: "Failed after",
  stopped: "Stopped short after",
  done: "Done in",
  cancelled: "Cancelled after",
};

/** All of a report that comes from the swarm's history. */
export function reportOf(
  history: SwarmHistory,
  standing: SwarmStanding,
  results: Report["results"],
): Omit<Report, "swarm" | "at" | "needs" | "advice"> {
  const { runs, life } = history;
  const course = life && new Course(history, life);
  const criticalPath = course?.criticalPath() ?? [];
  const wasted = runs.filter(({ outcome }) => outcome === "failed" || outcome === "interrupted");
  return {
    outcome: outcomeOf(history, standing, results),
    results,
    measures: measuresOf(history),
    retries: { runs: wasted.length, seconds: secondsOf(wasted) },
    criticalPath,
    parents: parentsOf(history),
    waits: course ? waitsOf(history, course, criticalPath) : [],
    contests: contestsOf(history),
    profiles: byProfile(runs),
    models: byModel(runs),
    largestRun: largestRunOf(history),
    caveats: caveatsOf(runs),
  };
}

function outcomeOf(history: SwarmHistory, standing: SwarmStanding, all: Report["results"]): string {
  const { swarm, life } = history;
  const results = all.filter(({ counted }) => counted);
  if (!life) return `${swarm.status === "cancelled" ? "Cancelled before it started" : OPENINGS.draft}.`;
  const tally = (status: string) => results.filter((result) => standingOf(result) === status).length;
  const isHeld = swarm.status === "needs_you" && swarm.rehearsal?.status === "held";
  const opening = isHeld ? "Held by its rehearsal after" : OPENINGS[standing];
  const parts = [
    `${tally("done").toLocaleString("en")} of ${count(countedIn(history).size - tally("dropped"), "card")} done${trustTally(results)}`,
    ...["failed", "cancelled", "dropped"].flatMap((status) =>
      tally(status) ? `${tally(status).toLocaleString("en")} ${status}` : [],
    ),
  ];
  return `${opening} ${duration(secondsOf([life]))}: ${list(parts)}.`;
}

function waitsOf({ cards }: SwarmHistory, course: Course, path: PathStep[]): Report["waits"] {
  const ofCards = [...cards.values()].flatMap((card) => totalled(course.waitsOf(card)));
  const critical = totalled(path.flatMap(({ waits }) => waits));
  // Some waits, such as that for a card of another swarm, are known only on the path.
  const all = [...ofCards, ...critical.filter(({ cause }) => !ofCards.some((wait) => wait.cause === cause))];
  return totalled(all)
    .map(({ cause, seconds }) => ({
      cause,
      seconds,
      cards: all.filter((wait) => wait.cause === cause).length,
      criticalSeconds: critical.find((wait) => wait.cause === cause)?.seconds ?? 0,
    }))
    .sort((a, b) => b.criticalSeconds - a.criticalSeconds);
}

function largestRunOf({ runs, cards }: SwarmHistory): Report["largestRun"] {
  const run = maxBy(runs, ({ ledger }) => ledger?.peakBytes ?? 0);
  if (!run?.ledger?.peakBytes) return null;
  return { cardId: run.cardId, key: cards.get(run.cardId)?.key ?? "", runId: run.id, peakBytes: run.ledger.peakBytes };
}

function caveatsOf(runs: PastRun[]): string[] {
  const among = (test: (run: PastRun) => boolean) => sum(runs, (run) => Number(test(run)));
  const showsMemory = runs.some(({ ledger }) => ledger?.peakBytes);
  const caveats: [number, string, string][] = [
    [
      among(({ kind }) => kind === "external"),
      "run",
      "went to external workers, whose tools, tokens and memory are not counted",
    ],
    [
      among(({ ledger, outcome }) => !ledger && outcome !== null),
      "run",
      "ended with a crash of the server: tool time, waits and memory were lost, and the time until its restart is included",
    ],
    [
      among(isOnOwnLogin),
      "run",
      "used a program's own login: turns are unknown, and model time is what tools and waits leave",
    ],
    [
      showsMemory ? among(({ kind }) => kind === "model") : 0,
      "run",
      "used the built-in agent, whose loop is part of the server: only its tools' memory is counted",
    ],
    [
      requestsIn(runs).filter(({ estimated }) => estimated).length,
      "request",
      "came with no counts, so tokens include an estimate",
    ],
  ];
  return caveats.flatMap(([amount, noun, text]) => (amount > 0 ? `${count(amount, noun)} ${text}.` : []));
}
