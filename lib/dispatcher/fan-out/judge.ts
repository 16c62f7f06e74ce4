import { z } from "zod";
import type { Briefing, Input } from "../../board/briefing";
import type { Card } from "../../board/card";
import { chooseCard } from "../../board/contest";
import { labelAt } from "../../board/fan-out";
import { text } from "../../board/fields";
import { handoffOf } from "../../board/handoff";
import { needsSandbox, type Outcome } from "../../board/run";
import { list } from "../../board/words";
import type { Runner } from "../../runners/runner";
import type { Store } from "../../store/store";
import { sha256 } from "../../system/ids";
import { diffBetween } from "../../workspaces/git/diff";
import { Git, type GitUser } from "../../workspaces/git/git";
import { needsAttention, type RunContext } from "../steps/run-context";
import { rankFinalists } from "./ranking";

const choiceSchema = z.object({ winner: text().optional(), verdict: text().optional() });

/** A flagged one is put forward only if all are. The order says nothing of whose each is, and is the same after a restart. */
async function shortlistOf(card: Card, git: Git | null, store: Store): Promise<Card[]> {
  const finalists = await rankFinalists(card.id, git, store);
  const best = finalists.filter(({ isFlagged }) => isFlagged === finalists[0]?.isFlagged);
  return best.map((each) => each.card).sort((a, b) => sha256(a.id).localeCompare(sha256(b.id)));
}

function gitOf({ swarmId }: Card, store: Store, user: GitUser): Git | null {
  const { repository } = store.swarms.get(swarmId);
  return repository && Git.of(repository, user);
}

/** The candidates come first among the inputs, under letters. Nothing names a candidate's card, profile, model or commit. */
export async function briefJudge(briefing: Briefing, card: Card, store: Store, user: GitUser): Promise<Briefing> {
  const git = gitOf(card, store, user);
  const entries: Input[] = [];
  for (const [index, { id }] of (await shortlistOf(card, git, store)).entries()) {
    const [work, handoff] = [store.commits.ofCard(id), store.handoffs.latestOf(id) ?? handoffOf("")];
    const diff = git && work && (await diffBetween(git, work.base, work.head));
    const files = diff?.files.map(
      ({ path, added, removed, truncated }) =>
        `- ${JSON.stringify(path)} (+${added} -${removed})${truncated ? ", too long to show" : ""}`,
    );
    const change =
      diff && (files?.length ? ["Its change:", ...files, "", diff.patch].join("\n") : "It changed no file.");
    entries.push({
      ...handoff,
      from: labelAt(index),
      status: "done",
      summary: [handoff.summary, change].filter(Boolean).join("\n\n"),
    });
  }
  const candidates = entries.map(({ from }) => from);
  const prompt = `Several workers were each given this card, and their results are the inputs ${list(candidates, candidates.length)}.\n\n${card.prompt ?? card.title}`;
  return {
    ...briefing,
    card: { ...briefing.card, prompt },
    candidates,
    inputs: [...entries, ...briefing.inputs.slice(1)],
  };
}

/** The run of a profile that picks the winner. If it finds none good enough, or cannot say, a person is asked. */
export async function judge(runner: Runner, context: RunContext): Promise<Outcome> {
  const { card, swarm, store, job, live, record, env } = context;
  // An earlier run may have chosen, and been cut short before its end was on record.
  const winner = store.cards.childrenOf(card.id).find(({ role }) => role === "winner");
  if (winner) return { kind: "handed_off", handoff: handoffOf(`It chose ${winner.key}.`) };
  const obstacle =
    !live.remote && needsSandbox(job.run, swarm, context.config.current) && (await context.whyNoSandbox());
  if (obstacle) return needsAttention(`${obstacle} Then retry.`).outcome;
  const shortlist = await shortlistOf(card, gitOf(card, store, { env, signal: job.signal }), store);
  const outcome = await runner.run(job);
  if (outcome.kind !== "handed_off") return outcome;

  const { summary, data } = outcome.handoff;
  const { winner: named = "", verdict } = choiceSchema.safeParse(data).data ?? {};
  const label =
    named
      .trim()
      .replace(/^candidate\s*/i, "")
      .toUpperCase() || (verdict === "approve" && shortlist.length === 1 ? labelAt(0) : "");
  if (label === "NONE" || verdict === "request_changes")
    return { kind: "failed", error: `It chose none. ${summary}`, final: true };
  const chosen = shortlist.find((_, index) => labelAt(index) === label);
  const labels = shortlist.map((_, index) => `"${labelAt(index)}"`);
  if (!chosen)
    return {
      kind: "failed",
      error: `It named no winner. Its handoff needs the data {"winner": …}, with one of ${list(labels, labels.length)}, or "none".`,
    };

  await record((tx) => {
    const members = store.cards.childrenOf(card.id);
    const current = members.find(({ id }) => id === chosen.id);
    if (!current || members.some(({ role }) => role === "winner")) return;
    tx.addVerification(current, {
      kind: "review",
      by: job.run.profile.name ?? "",
      passed: true,
      text: summary,
      runId: job.run.id,
    });
    tx.changeCard(chooseCard(current));
  });
  const legend = shortlist.map(({ key }, index) => `${labelAt(index)} was ${key}`);
  return {
    kind: "handed_off",
    handoff: handoffOf(`${summary}\n\nIt chose ${chosen.key}. ${list(legend, legend.length)}.`),
  };
}
