import type { Config } from "../board/config";
import { shorten } from "../board/words";
import { findModel } from "./models";

interface Chain {
  /** Absent means inherit; empty means no fallback. */
  models?: string[];
  /** Each finishes the sentence that begins with the key's name. */
  problems: string[];
}

/** Reads a `fallback` value. What is malformed is passed over, so that a typo here never stops the board. */
export function readFallback(written: unknown, config: Config): Chain {
  if (written === undefined || written === null) return { problems: [] };
  const entries: unknown[] = Array.isArray(written) ? written : [written];
  const verdicts = entries.map((entry) =>
    typeof entry === "string"
      ? findModel(entry.trim(), config)
      : `${shorten(JSON.stringify(entry), 60)} is not written endpoint/model.`,
  );
  const models = verdicts.flatMap((verdict) => (typeof verdict === "string" ? [] : verdict.reference));
  const causes = verdicts.filter((verdict) => typeof verdict === "string");
  if (models.length === 0 && causes.length > 0) {
    return { problems: [`has no valid entry, so the inherited chain applies. ${causes.join(" ")}`] };
  }
  return { models, problems: causes.map((cause) => `has an entry that is left out. ${cause}`) };
}
