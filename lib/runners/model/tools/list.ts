import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { z } from "zod";
import { wholeNumber } from "../../../board/fields";
import { type Boundary, trespass } from "../../../workspaces/boundary";
import { defineTool, type Tool } from "../../tool";
import { atPath, pathField } from "./paths";
import type { ToolContext } from "./tool-context";

const MOST_ENTRIES = 2000;
/** They would crowd out the project's own files. Each can still be listed by its name. */
const NOT_ENTERED = [".git", "node_modules"];

export function listTool(context: ToolContext): Tool {
  return defineTool({
    name: "list",
    description: 'List a directory of the workspace. A directory ends in "/", and a symbolic link in "@".',
    details: [
      `It gives at most ${MOST_ENTRIES.toLocaleString("en")} entries, and follows no link.`,
      `It enters ${NOT_ENTERED.map((name) => `\`${name}\``).join(" or ")} only when the path names that directory.`,
    ],
    input: z.strictObject({
      path: pathField.optional(),
      depth: wholeNumber(1).optional().describe("How many levels of directories to show. Default: 1."),
    }),
    describe: ({ path }) => `List ${path || "the workspace"}`,
    call: ({ path = ".", depth = 1 }, signal) =>
      atPath(context, path, "list", async (dir) => {
        const lines: string[] = [];
        for await (const line of walk(dir, depth, context.boundary)) {
          signal.throwIfAborted();
          if (lines.length === MOST_ENTRIES) {
            return `${lines.join("\n")}\n[There is more. List a directory further down, or use a smaller depth.]`;
          }
          lines.push(line);
        }
        return lines.join("\n") || "[The directory is empty.]";
      }),
  });
}

/** Follows no link, so it never leaves the workspace. */
async function* walk(dir: string, depth: number, boundary: Boundary, isTop = true): AsyncGenerator<string> {
  const entries = await readdir(dir, { withFileTypes: true }).catch((error) => (isTop ? Promise.reject(error) : []));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(dir, entry.name);
    if (trespass(boundary, path)) continue;
    yield relative(boundary.root, path) + (entry.isDirectory() ? "/" : entry.isSymbolicLink() ? "@" : "");
    const enters = depth > 1 && entry.isDirectory() && !NOT_ENTERED.includes(entry.name);
    if (enters) yield* walk(path, depth - 1, boundary, false);
  }
}
