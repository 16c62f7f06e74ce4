/* A cycle reads the same whether a plan has it or a new link would make it. */

const LONGEST_PATH_SHOWN = 60;

/** "a → b → a", with the middle of a long one left out. */
export function describeCycle(keys: string[]): string {
  const hidden = keys.length - LONGEST_PATH_SHOWN;
  const shown =
    hidden > 0 ? keys.toSpliced(LONGEST_PATH_SHOWN / 2, hidden, `(${hidden.toLocaleString("en")} more)`) : keys;
  return shown.join(" → ");
}

interface Place {
  key: string;
  /** The name of its phase. */
  phase: string | undefined;
}

/** Why one card waits for another that its `after` does not name. */
export function describeImpliedWait(later: Place, earlier: Place): string {
  return later.phase === earlier.phase
    ? `${earlier.key} comes before ${later.key} in the sequential phase "${later.phase}"`
    : `${later.key} is in the phase "${later.phase}", which waits for the phase "${earlier.phase}"`;
}
