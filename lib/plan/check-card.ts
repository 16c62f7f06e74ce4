import type { Config } from "../board/config";
import type { Plan, PlannedCard } from "../board/plan";
import { findProfile, type Policy, type Profile } from "../board/profile";
import type { Fault, Path } from "../board/refusal";
import { noSuch } from "../board/words";
import { findModel } from "../config/models";
import { protocolMismatch } from "../config/protocols";
import { checkFanOut } from "./check-fan-out";
import { checkSafeguards, forWorktrees } from "./check-safeguards";

/** What a card is checked against. */
interface CardContext {
  policy: Policy;
  config: Config;
  /** For a card that names no profile and no command. */
  profile: string | null;
  /** A draft need not say yet who does it. */
  draft: boolean;
  topology: Plan["topology"];
  /** For a card that says nothing of one. */
  review: Plan["review"] | null;
  /** Absent while it is left to the swarm's start. */
  workspace: Plan["workspace"] | null;
  /** Says what is wrong with a key that names none of the card's siblings. */
  objectionToKey(key: string): string | undefined;
}

const NO_PROFILES = "The config has no profile yet: `muster init` sets one up.";

/** The one check of a card's own keys, whether it comes in a plan, is added to a swarm or is edited. */
export function* checkCard(card: PlannedCard, path: Path, context: CardContext): Generator<Fault> {
  const subject = card.key ? `The card "${card.key}"` : "The card";
  if (![card.title, card.prompt, card.run].some((text) => text?.trim())) {
    yield { path, message: `${subject} says nothing to do. Give it a "title", a "prompt" or a "run" command.` };
    return;
  }
  if (card.run !== undefined && !card.run.trim()) {
    yield { path: [...path, "run"], message: `${subject} has an empty "run". Give it a command, or remove the key.` };
  }
  if (card.run !== undefined && card.profile !== undefined) {
    yield { path, message: `${subject} has both a "profile" and a "run" command. Keep one.` };
  }
  yield* checkWorker(card.profile, [...path, "profile"], context);
  if (typeof card.review === "string") yield* checkWorker(card.review, [...path, "review"], context);
  yield* checkSafeguards(card, path, card.review ?? context.review);
  if (card.protect && (context.workspace ?? "worktree") !== "worktree") yield forWorktrees("protect", path);
  yield* checkPeers(card, path, context);
  yield* checkFanOut(card, path);
  const rivals = Array.isArray(card.bestOf) ? card.bestOf : [];
  for (const rival of new Set(rivals)) yield* checkWorker(rival, [...path, "bestOf"], context);

  const profile = profileNameOf(card, context.profile);
  if (card.run === undefined && profile === null && rivals.length === 0 && !context.draft && card.status !== "done") {
    const hint = context.policy.profiles.length > 0 ? "" : ` ${NO_PROFILES}`;
    yield { path, message: `${subject} has nobody to do it. Give it a "profile" or a "run" command.${hint}` };
  }
  const problem =
    card.model && objectionToModel(card.model, findProfile(context.policy, profile), card, context.config);
  if (problem) yield { path: [...path, "model"], message: problem };
}

function* checkWorker(name: string | undefined, path: Path, { policy, config }: CardContext): Generator<Fault> {
  const message = `The profile "${name}" is newer than this swarm, which keeps those that it started with. Ask the owner to add the card, or use it in a new swarm.`;
  const isInConfig = Object.hasOwn(config.profiles ?? {}, name ?? "");
  for (const fault of checkProfileName(name, path, policy)) yield isInConfig ? { path, message } : fault;
}

function* checkPeers({ key, peers }: PlannedCard, cardPath: Path, context: CardContext): Generator<Fault> {
  if (peers === undefined) return;
  const path = [...cardPath, "peers"];
  if (context.topology !== "hybrid") {
    yield { path, message: '"peers" is for a swarm with "topology: hybrid". Set that in the plan, or remove the key.' };
    return;
  }
  for (const peer of new Set(peers)) {
    const message =
      peer === key ? `${key} cannot be its own peer. Remove it from "peers".` : context.objectionToKey(peer);
    if (message) yield { path, message };
  }
}

function objectionToModel(model: string, profile: Profile | undefined, card: PlannedCard, config: Config) {
  if (card.run !== undefined || profile?.kind === "command") return 'A card that runs a command takes no "model".';
  if (profile?.kind === "external") return 'An external worker chooses its own model. Remove "model".';
  if (profile?.kind === "acp") return protocolMismatch({ ...profile, model }, config);
  const found = findModel(model, config);
  return typeof found === "string" ? found : undefined;
}

export function* checkProfileName(name: string | null | undefined, path: Path, policy: Policy): Generator<Fault> {
  if (!name || findProfile(policy, name)) return;
  const known = policy.profiles.flatMap((profile) => profile.name ?? []);
  const otherwise = known.length > 0 ? 'Profiles are defined under "profiles" in config.yaml.' : NO_PROFILES;
  yield { path, message: noSuch("profile", name, known, otherwise) };
}

export function profileNameOf(card: PlannedCard, fallback: string | null): string | null {
  return card.run === undefined && !Array.isArray(card.bestOf) ? (card.profile ?? fallback) : null;
}
