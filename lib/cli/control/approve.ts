import { Refusal, refuseInput } from "../../board/refusal";
import { list } from "../../board/words";
import type { Client } from "../../contract/client";
import type { SwarmResult } from "../../contract/views";
import { findSubject, phaseNamed } from "../find";
import { type OutputOptions, perform } from "../output";

export function approve(
  name: string,
  phase: string | undefined,
  options: OutputOptions & { commit?: string },
): Promise<void> {
  return perform(options, async (client) => {
    // A name that is no card's and no swarm's may be a phase's id.
    const subject = await findSubject(client, name).catch((error) => {
      if (phase !== undefined || !isMissing(error)) throw error;
    });
    if (subject?.kind === "card" && phase === undefined) return approveCard(client, subject.id, options.commit);
    if (options.commit !== undefined)
      refuseInput("--commit is for a card's review, and a gate has none. Name the card.");
    if (!subject) return openGate(client, name);
    const swarm = await client.getSwarm({ id: subject.swarmId, brief: true });
    return openGate(client, phase === undefined ? waitingGate(swarm) : phaseNamed(swarm, phase).id);
  });
}

async function approveCard(client: Client, id: string, commit: string | undefined) {
  const result = await client.approveCard({ id, commit });
  const next = result.step === "merge" ? "It goes on to be merged into its swarm's branch." : "It is done.";
  return { result, sentence: `Approved ${result.key}. ${next}` };
}

async function openGate(client: Client, id: string) {
  const result = await client.approvePhase({ id }).catch((error) => {
    if (!isMissing(error)) throw error;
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
  throw new Refusal("wrong_state", `No gate of "${title}" is waiting for you.${reviews}${advice}`);
}

function isMissing(error: unknown): boolean {
  return error instanceof Refusal && error.code === "not_found";
}
