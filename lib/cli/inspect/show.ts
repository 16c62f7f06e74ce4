import { nameOf } from "../../board/comment";
import { fansOut, textOfItem } from "../../board/fan-out";
import type { Forecast } from "../../board/forecast";
import { Refusal } from "../../board/refusal";
import { describeTimeLeft } from "../../board/time-left";
import type { Verification } from "../../board/verification";
import { capitalize, count, firstLine, list, shorten } from "../../board/words";
import type { Client } from "../../contract/client";
import { membersOf, progressOf, shapeOf, wordFor } from "../../contract/fan-out";
import { Flow, passageOf } from "../../contract/flow";
import { stageOf, stageOfSwarm, testsPassed } from "../../contract/progress";
import type { CardDetail, CardView, SwarmResult } from "../../contract/views";
import { connect } from "../connect";
import { findSubject } from "../find";
import { describeMessage } from "../messages/describe";
import { type OutputOptions, printJson } from "../output";
import { describeFlags, describeRemarks } from "../run/flags";
import { describeHold } from "../run/rehearsal";
import { remedies } from "../run/remedies";
import { doubts, namesOf, nextStep, verdict } from "../run/result";
import { indented, markOf, oneLine, paint } from "../terminal";
import { cardTable } from "./card-table";
import { ago, spent, took } from "./figures";
import { describePullRequest } from "./pull-request";

const out = process.stdout;
const MOST_CARDS = 100;
const MOST_NAMED = 12;
const FINDING_CHARACTERS = 500;
const FINDINGS: Record<Verification["kind"], string> = {
  owns: "Ownership",
  protect: "Protected files",
  output: "Schema",
  check: "Check",
  merged: "Check of the merged result",
  review: "Review",
};
const DISTRUST = { flagged: "No: it is flagged.", unverified: "No: this is only its worker's word." };

export async function show(name: string, { json }: OutputOptions): Promise<void> {
  const { client, boardUrl } = await connect();
  const { kind, id } = await findSubject(client, name);
  const found = await (kind === "card" ? client.getCard({ id }) : client.getSwarm({ id, brief: !json }));
  if (json) return printJson(found);
  const forecast =
    "cards" in found && found.status === "running" ? await client.getForecast({ id, brief: true }) : undefined;
  const sections =
    "cards" in found ? swarmSections(found, forecast) : cardSections(found, await swarmOf(found, client));
  console.log(sections.filter(Boolean).join("\n\n"));
  const advice = "cards" in found ? nextStep(found, boardUrl) : remedies([found, ...membersOf(found)]).join("\n");
  const isShelved = "cards" in found && found.shelvedAt !== null;
  if (isShelved) console.error(`\nIt is shelved. \`muster unshelve ${id}\` brings it back.`);
  else if (advice) console.error(`\n${advice}`);
}

/** A run's token may read its card, and not the swarm around it. */
async function swarmOf({ swarmId }: CardDetail, client: Client): Promise<SwarmResult | undefined> {
  return client.getSwarm({ id: swarmId, brief: true }).catch((error) => {
    if (error instanceof Refusal && error.code === "forbidden") return undefined;
    throw error;
  });
}

/** Whose results have reached it, and whom its own has reached, by `after` or in any other way. */
function flowOf(card: CardDetail, swarm: SwarmResult) {
  const flow = new Flow(swarm);
  const named = (cards: CardView[]) =>
    list(
      cards.map((each) => (each.status === "done" ? each.key : `${each.key} (${wordFor(each)})`)),
      MOST_NAMED,
    );
  const receivers = card.status === "done" ? flow.receiversOf(card) : [];
  return {
    "Received from": named(flow.sourcesOf(card).filter((from) => passageOf(from, card) === "given")),
    "Handed to": named(receivers.filter((to) => passageOf(card, to) === "given")),
  };
}

function swarmSections(swarm: SwarmResult, forecast: Forecast | undefined): string[] {
  const { id, cards, phases, workers } = swarm;
  const stage = stageOfSwarm(swarm);
  const left = cards.length - MOST_CARDS;
  return [
    verdict(swarm),
    ...doubts(swarm),
    facts({
      Board: swarm.board,
      Directory: swarm.dir,
      Branch: swarm.git?.cards ? `${swarm.git.branch}, with the changes of ${count(swarm.git.cards, "card")}` : null,
      Topology: swarm.topology === "hybrid" ? `hybrid (\`muster messages ${id}\`)` : null,
      Phases: phases.map(({ name, status }) => `${name} (${status.replace("_", " ")})`).join(" → "),
      Workers: swarm.status === "running" ? `${workers.busy} of ${workers.limit}` : null,
      Now: stage && capitalize(stage),
      Time: forecast && !swarm.checking ? describeTimeLeft(forecast) : null,
      Setup: swarm.setup,
      Copy: swarm.copy.join(", "),
      Check: swarm.check,
      Protect: swarm.protect.join(", "),
      Holdout: swarm.holdout.join(", "),
      Rehearsal: swarm.rehearsal?.status === "running" ? null : swarm.rehearsal?.status,
      Spent: spent(swarm.usage),
      Created: ago(swarm.createdAt),
    }),
    section("Pull request", describePullRequest(swarm)),
    section("Goal", swarm.goal),
    section("Warnings", swarm.warnings.join("\n")),
    describeRemarks(cards),
    cardTable(cards.slice(0, MOST_CARDS)),
    left > 0 ? `And ${count(left, "more card")}: \`muster list ${id}\` takes --status and --search.` : "",
  ];
}

function cardSections(card: CardDetail, swarm: SwarmResult | undefined): string[] {
  const { handoff, runs } = card;
  const members = membersOf(card);
  const linked = (links: CardDetail["prerequisites"]) =>
    links.map(({ key, status }) => `${key} (${status})`).join(", ");
  const runLines = runs.map(
    ({ label, outcome, stage, machine, startedAt, endedAt }) =>
      `${label}: ${(outcome ?? stage).replace("_", " ")}, ${took(startedAt, endedAt)}, started ${ago(startedAt)}${machine ? ` on ${machine}` : ""}`,
  );
  return [
    `${out.isTTY ? `${markOf(card, out)} ` : ""}${paint("bold", oneLine(card.title), out)} (${card.id})`,
    swarm && card.waitingOn?.kind === "rehearsal_failed" ? describeHold(swarm, out) : "",
    describeFlags([card], out),
    describeRemarks([card]),
    facts({
      Status: [wordFor(card), stageOf(card)].filter(Boolean).join(", "),
      "Fans out": [shapeOf(card), members.length > 0 && progressOf(members)].filter(Boolean).join(": "),
      Verified: card.trust && (card.trust === "verified" ? `It passed ${testsPassed(card)}.` : DISTRUST[card.trust]),
      Waiting: card.waitingOn?.text,
      Now: card.activity,
      Key: card.key === card.id ? null : card.key,
      Swarm: `${card.swarmId}, phase ${card.phase}`,
      From: card.url,
      Parent: card.parent,
      "Starts from": namesOf(swarm?.git?.builtOn ?? []),
      Profile: card.profile,
      Machine: card.status === "queued" ? null : card.machine,
      Model: card.model && `${card.model}${card.fallback ? " (a fallback)" : ""}`,
      After: linked(card.prerequisites),
      Before: linked(card.dependents),
      ...(swarm && flowOf(card, swarm)),
      Check: card.resolvedProfile?.check,
      Review: card.review === true ? "by a person" : card.review && `by ${card.review}`,
      Owns: card.owns?.join(", "),
      Protect: card.protect?.join(", "),
      Peers: card.peers && (card.peers.join(", ") || "none"),
      Workspace: fansOut(card) ? null : card.workspace,
      Branch:
        card.branch &&
        `${card.branch} (${card.status === "done" && card.role !== "candidate" ? "its work was not merged" : `\`muster diff ${card.id}\``})`,
      Merged: card.mergedInto && `into ${card.mergedInto}`,
      Spent: spent(card.usage),
    }),
    section("Item", card.role === "item" ? textOfItem(card.item) : null),
    members.length > 0 ? cardTable(members.slice(0, MOST_CARDS)) : "",
    members.length > MOST_CARDS
      ? `And ${members.length - MOST_CARDS} more: \`muster list ${card.swarmId}\` takes --status.`
      : "",
    section("Prompt", card.prompt),
    section("Command", card.run),
    section(card.dropped ? "Result, before it was dropped" : "Result", handoff?.summary),
    section("Data", handoff && handoff.data !== null ? JSON.stringify(handoff.data, null, 2) : null),
    section("Artifacts", handoff?.artifacts.join("\n")),
    section("Left out of its commit", card.leftOut),
    section("Attachments", card.attachments.map(({ name, path }) => `${name}: ${path}`).join("\n")),
    section("Messages", card.messages.map(describeMessage).join("\n")),
    section(card.dropped ? "Why it was dropped" : card.role === "runner_up" ? "Outcome" : "Error", card.error),
    section("Checks and reviews", card.verifications.map(finding).join("\n")),
    section("Runs", runLines.join("\n")),
    ...card.comments.map(({ author, at, text }) => section(`Comment from ${nameOf(author)}, ${ago(at)}`, text)),
  ];
}

function finding({ kind, by, passed, text, commit }: Verification): string {
  const said = kind === "review" || !passed ? shorten(oneLine(text), FINDING_CHARACTERS) : "";
  return `${passed ? "✓" : "✗"} ${FINDINGS[kind]}${by && ` (${firstLine(by)})`}${commit ? ` at ${commit.slice(0, 7)}` : ""}${said && `: ${said}`}`;
}

function facts(all: Record<string, string | null | undefined>): string {
  const known = Object.entries(all).filter(([, value]) => value);
  const width = Math.max(...known.map(([label]) => label.length));
  return known
    .map(([label, value]) => `  ${paint("dim", label.padEnd(width), out)}  ${oneLine(value ?? "")}`)
    .join("\n");
}

function section(heading: string, body: string | null | undefined): string {
  if (!body?.trim()) return "";
  return `${paint("bold", oneLine(heading), out)}\n${indented(body)}`;
}
