import picomatch from "picomatch";
import type { Git } from "./git";

const isUsuallyGenerated = picomatch(
  [
    "**/*.{lock,lockb,lockfile}",
    "**/*{-,.}lock.{json,yaml,yml,hcl}",
    "**/{npm-shrinkwrap.json,go.sum,go.work.sum,Package.resolved,.pnp.cjs}",
    "**/*.min.{js,mjs,css}",
    "**/*.{js,mjs,cjs,css}.map",
    "**/*.pb.{go,cc,h}",
    "**/*_pb2{,_grpc}.{py,pyi}",
  ],
  { dot: true },
);

/** A command line has room for only so many paths. */
const PATHS_AT_ONCE = 200;

/**
 * The files that programs write, by their names and by GitHub's attribute `linguist-generated`. That is read in the
 * user's checkout and not in the work, so that a worker cannot mark its own code as not worth reading.
 */
export async function generatedAmong(git: Git, paths: string[]): Promise<Set<string>> {
  const generated = new Set<string>();
  for (let start = 0; start < paths.length; start += PATHS_AT_ONCE) {
    const batch = paths.slice(start, start + PATHS_AT_ONCE);
    // Each path gets three fields: itself, the attribute and the value.
    const fields = (await git.run(["check-attr", "-z", "linguist-generated", "--", ...batch])).split("\0");
    for (const [place, path] of batch.entries()) {
      const value = fields[place * 3 + 2];
      if (value === "unspecified" ? isUsuallyGenerated(path) : value === "set" || value === "true") generated.add(path);
    }
  }
  return generated;
}
