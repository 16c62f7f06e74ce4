import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { DOCS, flatten, nodesIn, PAGES, ROOT } from "./pages";

const anchors = new Map(PAGES.map((page) => [page, anchorsOf(page)]));

test.each(PAGES)("every relative link in %s leads to a file, and to its heading", (page) => {
  const broken = nodesIn(page, "link", "image", "definition")
    .filter(({ url }) => !/^[a-z]+:/.test(url) && !resolves(url, page))
    .map(({ url, position }) => `${page}:${position.start.line} ${url}`);
  expect(broken).toEqual([]);
});

test("every page is in the manual's list", () => {
  const listed = nodesIn("docs/README.md", "link").map(({ url }) => join("docs", url));
  expect(DOCS.filter((page) => !listed.includes(page))).toEqual(["docs/README.md"]);
});

function resolves(url, from) {
  const [path, anchor] = url.split("#");
  const target = path ? join(dirname(from), decodeURI(path)) : from;
  return anchor === undefined ? existsSync(join(ROOT, target)) : anchors.get(target)?.includes(anchor);
}

/** As GitHub makes them. */
function anchorsOf(page) {
  return nodesIn(page, "heading").map((heading) =>
    flatten(heading)
      .map(({ value = "" }) => value)
      .join("")
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}
