import { messageOf, Refusal } from "../refusal";
import { count, list } from "../words";
import { ARCHIVE_FORMAT, type Archive } from "./index";

const MARK = new RegExp(`"format"\\s*:\\s*"${ARCHIVE_FORMAT}"`);

/** Whether the text is meant to be an archive, valid or not. A tool that sorts keys may have moved the format marker. */
export function isArchive(text: string): boolean {
  return /^[{/]/.test(text.trimStart()) && MARK.test(text);
}

export function parseArchive(text: string, file: string): unknown {
  if (!isArchive(text)) throw new Refusal("bad_input", `${file} is not an archive. \`muster export\` writes one.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal("bad_input", `${file} is damaged or cut short (${messageOf(error)}). Export it again.`);
  }
}

export function describeLeftOut({ leftOut }: Pick<Archive, "leftOut">): string[] {
  const reasons = { too_large: "that did not fit", missing: "that Muster no longer had" };
  return Object.entries(reasons).flatMap(([reason, words]) => {
    const paths = leftOut.filter((file) => file.reason === reason).map(({ path }) => path);
    return paths.length === 0 ? [] : `The archive leaves out ${count(paths.length, "file")} ${words}: ${list(paths)}.`;
  });
}
