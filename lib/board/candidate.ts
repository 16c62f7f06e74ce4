/** A card's work in git. */
export interface Candidate {
  cardId: string;
  /** The card's change is the diff from `base` to `head`. After the handoff, `head` is one commit on top of `base`. */
  base: string;
  head: string;
  /**
   * What its whole change is measured from, where that is not `base`: the base without its own earlier work, which it has
   * followed up, or with what it `brings`.
   */
  origin: string | null;
  /** A commit from the user's branch that this card merges into the swarm's branch. */
  brings: string | null;
  /** The same change, applied on top of the target branch. It is recorded before that branch moves. */
  landed: string | null;
  /** Names the files that its worker wrote and `head` lacks. */
  leftOut: string | null;
  /** The owner marked the card done and took its work as it was. */
  unchecked: boolean;
  /** A digest of the `setup` and `copy` that its worktree has had. Null where that is not known. */
  recipe: string | null;
  /** When its work was last taken off the branch. No merge before then counts. */
  droppedAt: number | null;
}

/** For a card that has changed nothing yet. */
export function blankCandidate(cardId: string, commit: string): Candidate {
  const none = { origin: null, brings: null, landed: null, leftOut: null, recipe: null, droppedAt: null };
  return { cardId, base: commit, head: commit, unchecked: false, ...none };
}

/** The commit that its diff begins at. */
export function startOf({ origin, base }: Candidate): string {
  return origin ?? base;
}

/** The parents of the card's commit when it is placed on `onto`. */
export function parentsOn(onto: string, { brings }: { brings?: string | null }): string[] {
  return brings ? [onto, brings] : [onto];
}

/** Whether this is an unmerged follow-up to work that is already on the swarm's branch. Its base includes that earlier work. */
export function isUnmergedFollowUp({ origin, brings, landed }: Candidate): boolean {
  return origin !== null && brings === null && landed === null;
}

/** A commit of the swarm's branch that has the card's merged work. */
export function landingOf(candidate: Candidate | undefined): string | undefined {
  return candidate && isUnmergedFollowUp(candidate) ? candidate.base : (candidate?.landed ?? undefined);
}
