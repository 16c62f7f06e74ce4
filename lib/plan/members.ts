import { type Card, CLEAN_SLATE } from "../board/card";
import { keyedTerms, storedTerms } from "../board/card-keys";
import { DEFAULTS } from "../board/limits";

type Own = Pick<
  Card,
  "id" | "key" | "title" | "position" | "batchId" | "createdAt" | "role" | "item" | "profile" | "byAgent"
>;

/** A new item or candidate of a card that fans out. */
export function memberOf(parent: Card, own: Own): Card {
  const fresh = {
    status: "queued",
    step: "work",
    rounds: 0,
    conflict: null,
    flags: null,
    dropped: null,
    failures: 0,
    forgiven: 0,
  } as const;
  const kinship = { parentId: parent.id, depth: parent.depth + 1, sequence: null };
  return { ...parent, ...termsOfMembers(parent), ...CLEAN_SLATE, ...fresh, ...kinship, ...own };
}

/** Describes a contest's judge as a card, which is how history and forecasts know it. Returns nothing unless a profile judges. */
export function judgeOf(parent: Card): Card | undefined {
  const { id, key, title, prompt, position, createdAt, byAgent, bestOf, review: profile } = parent;
  if (bestOf === null || typeof profile !== "string") return undefined;
  const place = { id: `${id}-judge`, key: `${key}-judge`, position, batchId: null, createdAt, byAgent };
  const member = memberOf(parent, { ...place, title, profile, role: null, item: null });
  const terms = { ...storedTerms({}), budgetTokens: null, budgetUsd: null, inherited: null };
  return { ...member, ...terms, prompt, profile, expected: DEFAULTS.estimate, basis: "guess" };
}

/** All but the profile, which a list in `bestOf` gives. A candidate is judged with its rivals, and reviewed only for what it does after it has won. */
export function termsOfMembers(parent: Card) {
  const { budgetTokens, budgetUsd } = parent;
  const own = { each: null, bestOf: null, peers: null, url: null };
  const { profile: _, ...terms } = storedTerms({ ...keyedTerms(parent), ...own });
  return { ...terms, budgetTokens, budgetUsd };
}
