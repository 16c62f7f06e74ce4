import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";

export const ROOT = join(import.meta.dirname, "../..");

/** Paths from the top of the repository. */
export const filesUnder = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

export const DOCS = filesUnder("docs", /\.md$/);
export const PAGES = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...DOCS];

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** The nodes of these types in a page, as the web app's own Markdown parser finds them. */
export function nodesIn(page, ...types) {
  const trees = [];
  Markdown({ children: read(page), remarkPlugins: [remarkGfm, () => (tree) => void trees.push(tree)] });
  return trees.flatMap(flatten).filter(({ type }) => types.includes(type));
}

export const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
