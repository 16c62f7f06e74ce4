import { defuse } from "../../../board/defuse";
import { shorten } from "../../../board/words";

/** Text that shows as it was written, on one line. It makes no link, picture or comment, mentions nobody and closes nothing. */
export function plain(text: string, most = 300): string {
  const line = defuse(shorten(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), most));
  return line
    .replace(/(#|\bgh-)(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, "$&\u200b")
    .replace(/[\\`*_[\]<>&|~$]|^[-+#]/g, "\\$&");
}

/**
 * Every comment by Muster begins with this mark, because its author is often the same person whose other comments are
 * instructions.
 */
export function markOf(id: string): string {
  return `<!-- muster:${id} -->`;
}

export function isOwn(body: string | null | undefined): boolean {
  return body?.startsWith("<!-- muster:") ?? false;
}
