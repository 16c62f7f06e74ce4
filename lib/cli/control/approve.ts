import { isNotFound, Refusal, refuse, refuseInput } from "../../board/refusal";
import { list } from "../../board/words";
import type { Client } from "../../contract/client";
import { awaitsChoice } from "../../contract/fan-out";
import type { CardView, SwarmResult } from "../../contract/views";
import { findSubject, isHeldAlone, phaseNamed } from "../find";
import { type OutputOptions, perform } from "../output";
import { describeChoice } from "../run/choice";
import { flaggedKeys } from "../run/flags";
import { MOVES } from "../run/moves";
import { isHeld } from "../run/rehearsal";
import { remedies } from "../run/remedies";
import { indented } from "../terminal";

export function approve(
  name: string,
  phase: string | undefined,
  options: OutputOptions & { commit?: string },
): Promise<void> {
  return perform(options, async (client) => {
    // A name that is no card's and no swarm's may be a phase's id.
    const subject = await findSubject(client, name).catch((error) => {
      if (phase !== undefined || !isNotFound(error)) throw error;
    });
    const isCard = subject?.kind === "card" && phase === undefined && !(await isHeldAlone(client, subject));
    if (isCard) return approveCard(client, subject.id, options.commit);
    if (options.commit !== undefined)
      refuseInput("--commit applies only when you approve a card. Name the card, or leave out --commit.");
    if (!subject) return openGate(client, name);
    const swarm = await client.getSwarm({ id: subject.swarmId, brief: true });
    if (phase === undefined && isHeld(swarm) && swarm.status !== "paused") return waiveRehearsal(client, swarm.id);
    return openGate(client, phase === undefined ? waitingGate(swarm) : phaseNamed(swarm, phase).id);
  });
}

async function approveCard(client: Client, id: string, commit: string | undefined) {
  const before = await client.getCard({ id });
  const competes = before.role === "candidate" || before.role === "runner_up";
  const contest = competes ? await client.getCard({ id: before.parentId ?? id }) : awaitsChoice(before) && before;
  const result = await client.approveCard({ id, commit }).catch((error) => pointElsewhere(error, before, client));
  if (contest) return { result, sentence: describeChoice(before, contest) };
  // The verdict on record names the flags that it accepted, which may be more than were read a moment ago.
  const accepted = result.verifications.findLast(({ kind }) => kind === "review")?.text;
  const toMerge = result.step === "merge" ? "It goes on to be merged into its swarm's branch." : "It is done.";
  const next =
    before.status === "done" ? whatIsLeft(await client.getSwarm({ id: result.swarmId, brief: true })) : toMerge;
  return {
    result,
    sentence: [`Approved ${result.key}.`, ...(accepted ? [indented(accepted)] : []), next].join(accepted ? "\n" : " "),
  };
}

/** Whoever approves a card that waits for something else wants it to go on, so the refusal says what moves it. */
async function pointElsewhere(error: unknown, card: CardView, client: Client): Promise<never> {
  const waits = card.status === "queued" || card.status === "blocked";
  if (!(waits && error instanceof Refusal && error.code === "wrong_state")) throw error;
  const { phases } = await client.getSwarm({ id: card.swarmId, brief: true });
  const gated = phases.find(({ name, gate }) => name === card.phase && gate === "closed");
  const early =
    gated && `Its phase "${gated.name}" has a gate, which you can open early.\n${indented(MOVES.gate(gated.id))}`;
  refuse([error.message, remedies([card])[0] ?? early ?? card.waitingOn?.text].filter(Boolean).join("\n"));
}

function whatIsLeft({ id, status, git, cards }: SwarmResult): string {
  const keys = flaggedKeys(cards);
  if (keys.length > 0) return `Still flagged: ${list(keys, 10)}.`;
  const isReady = status === "done" && git?.empty === false;
  return `No card is flagged now.${isReady ? ` \`muster merge ${id}\` takes the work.` : ""}`;
}

async function waiveRehearsal(client: Client, id: string) {
  const result = await client.resumeSwarm({ id });
  return { result, sentence: `"${result.title}" goes on, although its rehearsal failed.` };
}

async function openGate(client: Client, id: string) {
  const result = await client.approvePhase({ id }).catch((error) => {
    if (!isNotFound(error)) throw error;
    throw new Refusal("not_found", `No card, swarm or phase "${id}". \`muster list\` shows the swarms.`);
  });
  const approved = result.phases.find((each) => each.id.startsWith(id));
  const when = approved?.status === "waiting" ? " It opens when its turn comes." : "";
  return { result, sentence: `Approved the phase "${approved?.name}" of "${result.title}".${when}` };
}

/** Never a gate that is further on, or a command that is repeated would approve what nobody has looked at. */
function waitingGate({ id, title, phases, cards }: SwarmResult): string {
  const closed = phases.filter(({ gate }) => gate === "closed");
  const waiting = closed.find(({ status }) => status === "needs_you");
  if (waiting) return waiting.id;
  const names = list(
    closed.map(({ name }) => `"${name}"`),
    20,
  );
  const advice = names && ` To approve ${names} early, run \`muster approve ${id} PHASE\`.`;
  const inReview = list(cards.flatMap(({ key, status }) => (status === "review" ? key : [])));
  const reviews = inReview && ` To approve ${inReview}, run \`muster approve CARD\`.`;
  const flagged = list(flaggedKeys(cards));
  const flags =
    flagged &&
    ` To accept the flags of ${flagged}, run \`muster approve CARD\` for each. The other ways out are \`request-changes\` and \`drop\`.`;
  throw new Refusal("wrong_state", `No gate of "${title}" is waiting for you.${flags}${reviews}${advice}`);
}
