import { isPattern, matcherOf, splitGlobs, splitOutsideBrackets } from "./globs";

/*
 * A card's `owns` are globs, relative to its swarm's directory. One that names a directory owns all that is in it. One
 * that begins with "!" takes files away from the others, wherever in the list it stands.
 */

export function isOwned(owns: string[]): (path: string) => boolean {
  const { included, excluded } = read(owns);
  const [includes, excludes] = [included.map(levelMatcherOf), excluded.map(levelMatcherOf)];
  return (path) => includes.some((matches) => matches(path)) && !excludes.some((matches) => matches(path));
}

/** A file outside the swarm's directory matches only a glob that goes up as many levels. The project file's globs may do that. */
function levelMatcherOf(glob: string): (path: string) => boolean {
  const upIn = (path: string) => /^(\.\.\/)*/.exec(path)?.[0] ?? "";
  const up = upIn(glob);
  const matches = matcherOf(glob.slice(up.length));
  return (path) => upIn(path) === up && matches(path.slice(up.length));
}

/** As in "change only …". */
export function describeOwns(owns: string[]): string {
  const { included, excluded } = read(owns);
  const but = excluded.length > 0 ? `, but not ${excluded.join(", ")}` : "";
  return `${included.join(", ") || "nothing"}${but}`;
}

/** Whether one file could be owned by both. Where that is hard to tell, it says yes. */
export function overlap(ours: string[], theirs: string[]): boolean {
  const [our, their] = [read(ours), read(theirs)];
  // A file that either excludes is not owned by both.
  const excluded = [...our.excluded, ...their.excluded];
  const remains = (glob: string) => !excluded.some((exclusion) => covers(exclusion, glob));
  return our.included.some((one) =>
    their.included.some((other) => meet(segmentsOf(one), segmentsOf(other)) && remains(one) && remains(other)),
  );
}

/** Cards that were stored by an earlier version, or came in an archive, may have several globs in one entry. */
function read(owns: string[]): { included: string[]; excluded: string[] } {
  const globs = owns.flatMap(splitGlobs);
  const included = globs.filter((glob) => !glob.startsWith("!")).map(tidy);
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => tidy(glob.slice(1).trim()));
  return { included: included.length === 0 && excluded.length > 0 ? ["**"] : included, excluded };
}

function tidy(glob: string): string {
  return glob.replace(/^(\.(\/+|$))+|\/+$/g, "") || "**";
}

/** Whether the exclusion surely takes every file that the glob matches. */
function covers(exclusion: string, glob: string): boolean {
  if (glob === exclusion || glob.startsWith(`${exclusion.replace(/\/\*\*$/, "")}/`)) return true;
  const segments = segmentsOf(glob);
  const firstPattern = segments.findIndex(isPattern);
  const fixed = firstPattern < 0 ? segments : segments.slice(0, firstPattern);
  return fixed.length > 0 && matcherOf(exclusion)(fixed.join("/"));
}

/** Braces that span directories are taken to match anything from there on. */
function segmentsOf(glob: string): string[] {
  const segments = splitOutsideBrackets(glob, "/").filter(Boolean);
  const spanning = segments.findIndex((segment) => segment.includes("/"));
  return spanning < 0 ? segments : [...segments.slice(0, spanning), "**"];
}

function meet(ours: string[], theirs: string[]): boolean {
  for (let index = 0; ; index++) {
    const [one, other] = [ours[index], theirs[index]];
    if (one === undefined) return other === undefined || mayBeDirectory(ours.at(-1));
    if (other === undefined) return mayBeDirectory(theirs.at(-1));
    if (one === "**" || other === "**") return endsMeet(ours.at(-1) ?? "", theirs.at(-1) ?? "");
    if (!namesMeet(one, other)) return false;
  }
}

function endsMeet(one: string, other: string): boolean {
  return mayBeDirectory(one) || mayBeDirectory(other) || namesMeet(one, other);
}

/** Only a pattern that ends in an extension, as `*.md` does, is surely meant for files. */
function mayBeDirectory(name = ""): boolean {
  return !/\*.*\.(\w+|\{[\w,]+\})$/.test(name);
}

function namesMeet(one: string, other: string): boolean {
  if (one === other) return true;
  const [names, otherNames] = [namesOf(one), namesOf(other)];
  if (names) return names.some(matcherOf(other));
  if (otherNames) return otherNames.some(matcherOf(one));
  const [start, otherStart] = [one, other].map((name) => /^[\w .-]*/.exec(name)?.[0] ?? "") as [string, string];
  const [end, otherEnd] = [one, other].map((name) => /[\w .-]*$/.exec(name)?.[0] ?? "") as [string, string];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) && (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}

/** Every name that a segment matches, if they are few. */
function namesOf(segment: string): string[] | undefined {
  if (/^\[\w+\]$/.test(segment)) return [segment, ...segment.slice(1, -1)];
  return isPattern(segment) ? undefined : [segment];
}
