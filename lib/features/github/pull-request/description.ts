import type { Card } from "../../../board/card";
import { fansOut } from "../../../board/fan-out";
import { FLAGS } from "../../../board/flag";
import type { Swarm } from "../../../board/swarm";
import { totalUsage } from "../../../board/usage";
import { count } from "../../../board/words";
import { dollars } from "../../../contract/report-words";
import type { CardResult } from "../../../contract/reports";
import type { Call } from "../../../operations/call";
import { repositoryOf } from "../../../operations/candidates";
import { stepsBetween } from "../../../workspaces/git/history";
import { readHistory } from "../../reports/history";
import { resultsOf } from "../../reports/results";
import { markOf, plain } from "./markdown";
import { issueAt } from "./target";

const [START, END] = [markOf("start"), markOf("end")];
/** GitHub takes a body of 65,536 characters. The rest is for the issues that it closes, and for what people add. */
const CARDS_CHARACTERS = 36_000;
const LEFT_OUT_CHARACTERS = 4000;
const MOST_CLOSED = 1000;

/** What a pull request says of itself, when `commit` is its latest. */
export async function describeSwarm(swarmId: string, repo: string, commit: string, call: Call) {
  const { swarm, repository, git } = repositoryOf(swarmId, call);
  const steps = await stepsBetween(git, repository.commit, commit);
  const results = await resultsOf(readHistory(swarmId, call), [], call);
  const cards = call.store.cards
    .ofSwarm(swarmId)
    .filter(({ parentId, role }) => parentId === null || role === "item" || role === "winner");
  // A card that fans out has no commits and no facts of its own. Its items, or its winner, stand for it.
  const writers = new Set(steps.map(({ cardId }) => cardId));
  const onBranch = new Set(cards.flatMap(({ id, parentId }) => (writers.has(id) ? [id, parentId] : [])));
  const closes = issuesOf(
    cards.filter((card) => card.status === "done" && onBranch.has(card.id)),
    cards,
    swarm,
    repo,
    call,
  );
  const finished = cards.filter(({ id, status }) => status === "done" && !isLeftOut(id, call));
  const told = new Set(finished.map(({ id }) => id));
  const listed = new Set(finished.flatMap((card) => (fansOut(card) && !card.flags?.length ? [] : card.id)));
  const done = results.filter(({ cardId }) => listed.has(cardId));
  const others = cards.filter((card) => !told.has(card.id) && isWanted(card));
  const sections = [
    plain(swarm.goal ?? swarm.title, 4000),
    "## Cards",
    within(
      done.map((result) => describeCard(result, call)),
      CARDS_CHARACTERS,
    ),
    others.length > 0 && "## Not finished, or left out",
    within(
      others.map((card) => `- ${nameOf(card)}: ${standingOf(card, onBranch.has(card.id))}`),
      LEFT_OUT_CHARACTERS,
    ),
    costOf(swarmId, call),
    closes.map((number) => `Closes #${number}`).join("\n"),
  ];
  return { text: [START, ...sections, END].filter(Boolean).join("\n\n"), closes };
}

/** What a person wrote around Muster's part stays. */
export function withDescription(body: string | null, text: string): string {
  const [start, end] = [body?.indexOf(START) ?? -1, body?.lastIndexOf(END) ?? -1];
  if (!body || start < 0 || end < start) return [body, text].filter(Boolean).join("\n\n");
  return body.slice(0, start) + text + body.slice(end + END.length);
}

/** An issue is closed only if all its cards are in. An agent's `url` closes nothing. */
function issuesOf(taken: Card[], all: Card[], swarm: Swarm, repo: string, { store }: Call): number[] {
  if (swarm.createdBy.role === "agent" && store.takenIssues.ofSwarm(swarm.id).length === 0) return [];
  const numberOf = ({ url, byAgent }: Card) => {
    const issue = issueAt(url);
    return !byAgent && issue?.repo === repo.toLowerCase() ? issue.number : [];
  };
  const unfinished = new Set(all.filter((card) => card.status !== "done" && isWanted(card)).flatMap(numberOf));
  return [...new Set(taken.flatMap(numberOf))].filter((number) => !unfinished.has(number)).slice(0, MOST_CLOSED);
}

/** A surplus card is not needed, because other cards did its job. A dropped card is marked surplus too, but nothing replaces it. */
function isWanted({ surplus, dropped }: Card): boolean {
  return !surplus || dropped !== null;
}

/** It was marked done, and its change was not taken. */
function isLeftOut(cardId: string, { store }: Call): boolean {
  const candidate = store.commits.ofCard(cardId);
  return candidate !== undefined && candidate.base !== candidate.head && !store.commits.wasMerged(cardId);
}

function describeCard(result: CardResult, { store }: Call): string {
  const { cardId, change, trust, checks, usd, usedModel, flags, text } = result;
  // Whoever reviews the pull request may not be the person who accepted that, and has to agree with it too.
  const accepted =
    store.cards.get(cardId).flags?.filter((flag) => flag.kind === "tests_changed" && flag.accepted) ?? [];
  const facts = [
    change?.files ? `${count(change.files, "file")}, +${change.added} −${change.removed}` : "no change",
    change?.testFiles && `${count(change.testFiles, "test file")} touched`,
    checks.length > 0 && `passed ${checks.map((check) => plain(check, 80)).join(" and ")}`,
    trust,
    usedModel && (usd === null ? "cost unknown" : dollars(usd)),
  ];
  return [
    `- ${nameOf(result)}: ${facts.filter(Boolean).join(" · ")}`,
    ...flags.map((flag) => `  - **${FLAGS[flag.kind].label}:** ${plain(flag.text)}`),
    ...accepted.map((flag) => `  - ${FLAGS[flag.kind].label}, and a person accepted that: ${plain(flag.text)}`),
    ...(text ? [`  > ${plain(text)}`] : []),
  ].join("\n");
}

function nameOf({ key, title }: Pick<Card, "key" | "title">): string {
  return `**${plain(title, 120) || "Untitled"}** (${plain(key, 60)})`;
}

function standingOf({ status, dropped }: Card, isOnBranch: boolean): string {
  if (dropped) return "dropped";
  if (status === "done") return "marked done, without its change";
  return isOnBranch ? `its earlier work is here, and a follow-up is ${status}` : status;
}

function costOf(swarmId: string, call: Call): string {
  const { usd, inputTokens, outputTokens } = totalUsage(call.store.requests.subtotalsOfSwarm(swarmId));
  const tokens = inputTokens + outputTokens;
  if (tokens === 0) return "**Cost:** no model's usage was reported.";
  return `**Cost:** ${usd === null ? "unknown" : dollars(usd)}, for ${count(tokens, "token")}.`;
}

function within(lines: string[], most: number): string {
  let room = most;
  const shown = lines.filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  const rest = lines.length - shown.length;
  return [...shown, ...(rest > 0 ? [`- ${count(rest, "more card")}, for which there is no room here`] : [])].join("\n");
}
