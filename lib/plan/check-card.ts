import type { Config } from "../board/config";
import type { PlannedCard } from "../board/plan";
import { findProfile, type Policy, type Profile } from "../board/profile";
import type { Fault, Path } from "../board/refusal";
import { noSuch } from "../board/words";
import { findModel } from "../config/models";
import { protocolMismatch } from "../config/protocols";
import { checkSafeguards } from "./check-safeguards";

/** What a card is checked against. */
interface Staffing {
  policy: Policy;
  config: Config;
  /** For a card that names no profile and no command. */
  profile: string | null;
  /** A draft need not say yet who does it. */
  draft: boolean;
}

const NO_PROFILES = "The config has no profile yet: `muster init` sets one up.";

export function* checkCard(card: PlannedCard, path: Path, staffing: Staffing): Generator<Fault> {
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
  yield* checkProfileName(card.profile, [...path, "profile"], staffing.policy);
  if (typeof card.review === "string") yield* checkProfileName(card.review, [...path, "review"], staffing.policy);
  yield* checkSafeguards(card, path);

  const profile = profileNameOf(card, staffing.profile);
  if (card.run === undefined && profile === null && !staffing.draft && card.status !== "done") {
    const hint = staffing.policy.profiles.length > 0 ? "" : ` ${NO_PROFILES}`;
    yield { path, message: `${subject} has nobody to do it. Give it a "profile" or a "run" command.${hint}` };
  }
  const problem =
    card.model && objectionToModel(card.model, findProfile(staffing.policy, profile), card, staffing.config);
  if (problem) yield { path: [...path, "model"], message: problem };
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
  return card.run === undefined ? (card.profile ?? fallback) : null;
}
