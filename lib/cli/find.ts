import { hasEnded } from "../board/card";
import { Refusal } from "../board/refusal";
import { noSuch } from "../board/words";
import type { Client } from "../contract/client";
import type { CardView, PhaseView, SwarmResult } from "../contract/views";

/* What a person's name for something means. A whole id comes first, then a card's key, then the start of an id. */

interface Subject {
  kind: "card" | "swarm";
  id: string;
  swarmId: string;
  /** A card's key, or a swarm's title. */
  name: string;
}

const MOST_CHOICES = 20;

export function findSubject(client: Client, name: string): Promise<Subject> {
  return choose(client, name, "swarm or card", [cardById(client, name), swarmById(client, name)]);
}

export function findCard(client: Client, name: string): Promise<Subject> {
  return choose(client, name, "card", [cardById(client, name)]);
}

/** A card stands for its swarm. */
export async function findSwarmId(client: Client, name: string): Promise<string> {
  return (await findSubject(client, name)).swarmId;
}

/** A loose card's swarm is hidden, so it is by the card's name that a person sees to its failed rehearsal. */
export async function isHeldAlone(client: Client, { id, swarmId }: Subject): Promise<boolean> {
  if ((await client.getCard({ id })).waitingOn?.kind !== "rehearsal_failed") return false;
  return (await client.getSwarm({ id: swarmId, brief: true })).loose;
}

export function phaseNamed({ phases }: SwarmResult, name: string): PhaseView {
  const phase = phases.find((each) => each.name === name);
  if (phase) return phase;
  throw new Refusal("bad_input", noSuch("phase", name, phases));
}

async function choose(client: Client, name: string, noun: string, lookups: Promise<Subject>[]): Promise<Subject> {
  const answers = await Promise.all(lookups.map(orRefusal));
  const byId = answers.filter((answer): answer is Subject => !(answer instanceof Refusal));
  const exact = byId.find(({ id }) => id === name) ?? (await cardByKey(client, name));
  if (exact) return exact;

  const refusals = answers.filter((answer) => answer instanceof Refusal).filter(({ code }) => code !== "not_found");
  const ambiguity = refusals.find(({ code }) => code === "bad_input");
  if (ambiguity) throw ambiguity;
  if (byId.length > 1)
    throw several(
      `Several ids start with "${name}".`,
      byId.map((each) => `${each.id}  the ${each.kind} ${each.name}`),
    );
  if (byId[0]) return byId[0];
  throw (
    refusals[0] ??
    new Refusal("not_found", `No ${noun} "${name}". Give an id or a card's key; \`muster list\` shows them.`)
  );
}

async function cardById(client: Client, id: string): Promise<Subject> {
  return subjectOf(await client.getCard({ id }));
}

async function swarmById(client: Client, prefix: string): Promise<Subject> {
  const { id, title } = await client.getSwarm({ id: prefix, brief: true });
  return { kind: "swarm", id, swarmId: id, name: title };
}

/** A plan that is run often leaves many cards with one key, so those that have not ended come first. */
async function cardByKey(client: Client, key: string): Promise<Subject | undefined> {
  const mentions = await orRefusal(client.listCards({ search: key, brief: true }));
  const all = mentions instanceof Refusal ? [] : mentions.cards.filter((card) => card.key === key);
  const ranks = [
    all.filter(({ status }) => !hasEnded(status)),
    all.filter(({ status, trust }) => status === "failed" || (status === "done" && trust === "flagged")),
    all,
  ];
  const matches = ranks.find((rank) => rank.length > 0) ?? [];
  if (matches.length < 2) return matches[0] && subjectOf(matches[0]);
  throw several(
    `Several cards have the key "${key}".`,
    matches.map(({ id, status, swarmId }) => `${id}  ${status}, in the swarm ${swarmId}`),
  );
}

function subjectOf({ id, swarmId, key }: CardView): Subject {
  return { kind: "card", id, swarmId, name: key };
}

function several(problem: string, choices: string[]): Refusal {
  const lines = choices.slice(0, MOST_CHOICES).map((choice) => `  ${choice}`);
  return new Refusal("bad_input", [`${problem} Give the id of one:`, ...lines].join("\n"));
}

function orRefusal<Found>(request: Promise<Found>): Promise<Found | Refusal> {
  return request.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
}
