import { FLAGS, type Flag } from "./flag";
import type { Verification } from "./verification";

/** All that bears on whether a handoff is more than its worker's word. */
interface Evidence {
  passed: Verification["kind"][];
  flags: Flag[];
  isUnchanged: boolean;
  /** A command's exit code is itself a test, so it is not worth saying that nothing else tested it. */
  isCommand(): boolean;
}

interface Weight {
  verifiedBy: Verification["kind"][];
  trust: "verified" | "flagged" | "unverified" | null;
}

/** A check proves nothing about a card that changed nothing. Keeping to its own files does not show that a card did its work. */
export function weighEvidence({ passed, flags, isUnchanged, isCommand }: Evidence): Weight {
  if (flags.some(({ kind }) => FLAGS[kind].holdsMerge)) return { verifiedBy: [], trust: "flagged" };
  const verifiedBy = isUnchanged ? passed.filter((kind) => kind !== "check" && kind !== "merged") : passed;
  if (verifiedBy.some((kind) => kind !== "owns")) return { verifiedBy, trust: "verified" };
  return { verifiedBy: [], trust: isCommand() ? null : "unverified" };
}
