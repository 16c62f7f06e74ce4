import picomatch from "picomatch";

/* A card's `owns` are globs, relative to its swarm's directory. One that names a directory owns all that is in it. */

const OPTIONS = { dot: true, nonegate: true, flags: "s" };

export function isOwned(owns: string[]): (path: string) => boolean {
  const matches = picomatch(
    owns.map(tidy).flatMap((glob) => (glob ? [glob, `${glob}/**`] : ["**"])),
    OPTIONS,
  );
  return (path) => !path.startsWith("../") && matches(path);
}

/** Whether one file could be owned by both. Where that is hard to tell, it says yes. */
export function overlap(ours: string[], theirs: string[]): boolean {
  return ours.some((one) => theirs.some((other) => meet(segmentsOf(one), segmentsOf(other))));
}

function tidy(glob: string): string {
  return glob.replace(/^(\.(\/+|$))+|\/+$/g, "");
}

/** Braces that span directories are taken to match anything from there on. */
function segmentsOf(glob: string): string[] {
  const spanning = /[^/]*[{(][^})]*\/.*$/;
  return tidy(glob).replace(spanning, "**").split("/").filter(Boolean);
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
  const [isPattern, isOtherPattern] = [one, other].map((name) => picomatch.scan(name).isGlob);
  if (!isPattern) return picomatch.isMatch(one, other, OPTIONS);
  if (!isOtherPattern) return picomatch.isMatch(other, one, OPTIONS);
  const [start, otherStart] = [one, other].map((name) => /^[\w .-]*/.exec(name)?.[0] ?? "") as [string, string];
  const [end, otherEnd] = [one, other].map((name) => /[\w .-]*$/.exec(name)?.[0] ?? "") as [string, string];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) && (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}
