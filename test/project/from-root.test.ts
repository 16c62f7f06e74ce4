import { posix } from "node:path";
import { expect, test } from "vitest";
import { isOwned } from "../../lib/board/owns";
import { globsFromRoot } from "../../lib/config/project/from-root";

const FOLDERS = ["", "web/", "web/app/", "web/app/db/", "web/db/", "api/app/", ".github/"];
const FILES = FOLDERS.flatMap((folder) => ["a.lock", "b.ts"].map((name) => folder + name));

test.each([
  [[".github"]],
  [["web"]],
  [["./web/app/"]],
  [["*.lock"]],
  [["**/*.lock"]],
  [["**/db"]],
  [["*/app/*.ts"]],
  [["web/**/b.ts"]],
  [["{web/app,api}/**/*.ts"]],
  [["{web,api}"]],
  [["web", "!web/app/db"]],
  [["!**/*.ts"]],
])("%j protects the same files from a subfolder as from the root", (globs) => {
  const fromBelow = isOwned(globsFromRoot(globs, ["web", "app"]));
  const expected = FILES.filter(isOwned(globs));
  expect(expected).not.toEqual([]);
  expect(FILES.filter((file) => fromBelow(posix.relative("/web/app", `/${file}`)))).toEqual(expected);
});
