import type { Config } from "../../board/config";
import type { Fault, Path } from "../../board/refusal";
import { spelling } from "../../config/document/check";
import type { Change } from "../../config/edit/nodes";
import { warnAboutConfig } from "../../config/warnings";

/** The warnings that an edit is to blame for: those that are new, and those about a key that it sets. */
export function idleKeys(before: Config, after: Config, changes: Change[]): Fault[] {
  const known = new Set([...warnAboutConfig(before)].map(({ path }) => path.join()));
  const isSet = (path: Path) =>
    changes.some(
      (change) =>
        change.value !== null && path.every((step, at) => spelling(String(step)) === spelling(change.path[at] ?? "")),
    );
  return [...warnAboutConfig(after)].filter(({ path }) => !known.has(path.join()) || isSet(path));
}
