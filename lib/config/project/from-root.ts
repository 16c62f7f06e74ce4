import { posix } from "node:path";
import { isPattern, matcherOf, splitOutsideBrackets } from "../../board/globs";

/*
 * Paths in the project file are relative to the repository's root, and a swarm's are relative to its directory. `way`
 * is the path from the root to that directory.
 */

export function commandFromRoot(command: string, way: string[]): string {
  return way.length === 0 ? command : `cd ${way.map(() => "..").join("/")}; ${command}`;
}

export function pathFromRoot(path: string, way: string[]): string {
  return way.length === 0 ? path : posix.relative(`/${way.join("/")}`, `/${path}`) || ".";
}

/** Globs that match the same files, by their shortest paths from the swarm's directory. */
export function globsFromRoot(globs: string[], way: string[]): string[] {
  if (way.length === 0 || globs.length === 0) return globs;
  // A list of exclusions alone stands for everything else.
  const whole = globs.every((glob) => glob.startsWith("!")) ? ["**", ...globs] : globs;
  const moved = whole.flatMap((glob) => {
    const sign = glob.startsWith("!") ? "!" : "";
    const patterns = alternativesOf(glob.slice(sign.length).trim()).map(segmentsOf);
    return patterns.flatMap((segments) => descend(segments, way)).map((each) => sign + each);
  });
  return [...new Set(moved)];
}

/** What the glob matches beside the way, at each level, and then within the swarm's directory. */
function descend(segments: string[], way: string[]): string[] {
  const [head = "**", ...rest] = segments;
  const [folder, ...further] = way;
  const here = "../".repeat(way.length) + [head, ...rest].join("/");
  if (folder === undefined) return [here];
  if (head === "**") return [here, ...descend(segments, further), ...(rest.length > 0 ? descend(rest, way) : [])];
  if (!matcherOf(head)(folder)) return [here];
  return [...(isPattern(head) ? [here] : []), ...descend(rest, further)];
}

function segmentsOf(glob: string): string[] {
  return splitOutsideBrackets(glob, "/").filter((segment) => segment !== "" && segment !== ".");
}

/** Spells out the braces that span folders, as in `{src/db,test}`, since those cannot be followed a folder at a time. */
function alternativesOf(glob: string): string[] {
  const found = /\{([^{}]*\/[^{}]*)\}/.exec(glob);
  if (!found) return [glob];
  const choices = splitOutsideBrackets(found[1] ?? "", ",");
  return choices.flatMap((choice) => alternativesOf(glob.replace(found[0], () => choice)));
}
