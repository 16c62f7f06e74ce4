/** A card's work in git. */
export interface Candidate {
  cardId: string;
  /** Its change is the difference between these. Once it has handed off, `head` is one commit on top of `base`. */
  base: string;
  head: string;
  /** The same change on top of the branch that it goes to. It is on record before that branch moves. */
  landed: string | null;
  /** Names the files that its worker wrote and `head` lacks. */
  leftOut: string | null;
  /** The owner marked the card done and took its work as it was. */
  unchecked: boolean;
  /** A digest of the `setup` and `copy` that its worktree has had. Null where that is not known. */
  recipe: string | null;
}
