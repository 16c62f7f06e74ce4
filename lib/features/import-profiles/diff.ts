import { structuredPatch } from "diff";
import { withoutKeys } from "./secrets";

/** Any line of a config may hold a password, so none is shown for context: a hunk names its section instead. */
export function diffOf(before: string, after: string): string {
  const lines = before.split("\n");
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 0 });
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines: changed }) => {
      const above = /^.[ \t]/.test(changed.find((line) => line.length > 1) ?? "") ? lines.slice(0, oldStart - 1) : [];
      const section = above.flatMap((line) => /^[\w-]+:/.exec(line) ?? []).at(-1) ?? "";
      const range = (start: number, length: number) => `${length === 0 ? start - 1 : start},${length}`;
      const heading = `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@ ${section}`.trim();
      return [heading, ...changed.filter((line) => !line.startsWith("\\")).map(withoutSecrets)];
    })
    .join("\n");
}

function withoutSecrets(line: string): string {
  return withoutKeys(line).replace(/(\b(?:url|proxy)"?: "?http[^\s?]*\?)[^\s",}]+/gi, "$1•••");
}
