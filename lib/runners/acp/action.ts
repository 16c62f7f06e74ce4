import type { ToolCallUpdate } from "@agentclientprotocol/sdk/unstable";
import { count } from "../../board/words";
import { fieldsOf } from "../../gateway/request-body";
import { sha256 } from "../../system/ids";
import { contentText, textOf } from "./transcript-recorder";

const PATH_FIELDS = /^((file|notebook|dir|absolute)_?)?path$/i;
const DETAIL_CHARACTERS = 4000;

/** What a call will do, in words that a person can allow or deny. Their answer is remembered by this very text. */
export function actionOf(call: ToolCallUpdate, workspace: string): string {
  const { cwd, workdir } = fieldsOf(call.rawInput);
  const command = commandOf(call);
  if (command !== undefined) {
    const dir = cwd ?? workdir ?? workspace;
    return `Run${dir === workspace ? "" : ` in ${textOf(dir)}`}: ${command}`;
  }
  const title = call.title ?? call.name ?? "Use a tool";
  const input = Object.keys(fieldsOf(call.rawInput)).length > 0 ? textOf(call.rawInput) : "";
  // Gemini CLI gives a command only as the title.
  if (call.kind === "execute" && !input) return `Run: ${title}`;
  const diffs = call.content?.filter(({ type }) => type === "diff") ?? [];
  const detail = (diffs.length > 0 || !input ? (call.content ?? []).map(contentText).join("\n") : input).trim();
  const paths = pathsOf(call).filter((path) => !title.includes(path));
  return [title, ...paths, bounded(detail)].filter(Boolean).join("\n");
}

export function commandOf({ kind, rawInput }: ToolCallUpdate): string | undefined {
  const { command } = fieldsOf(rawInput);
  // Another server's tool may have an argument of that name, and other arguments that matter as much.
  if (kind === "other" || command === undefined) return undefined;
  if (!Array.isArray(command)) return textOf(command);
  return command
    .map((word) => (/^[\w./=-]+$/.test(word) ? word : `'${String(word).replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** Every path that the call is known to touch. */
export function pathsOf({ locations, content, rawInput }: ToolCallUpdate): string[] {
  const paths = [
    ...(locations ?? []).map(({ path }) => path),
    ...(content ?? []).flatMap((part) => (part.type === "diff" ? part.path : [])),
    ...Object.entries(fieldsOf(rawInput)).flatMap(([field, value]) => (PATH_FIELDS.test(field) ? textOf(value) : [])),
  ];
  return [...new Set(paths)];
}

/** The fingerprint keeps the answer to one long action from standing for another that begins alike. */
function bounded(detail: string): string {
  const rest = detail.slice(DETAIL_CHARACTERS);
  if (!rest) return detail;
  return `${detail.slice(0, DETAIL_CHARACTERS)}\n[${count(rest.length, "more character")}, ${sha256(rest).slice(0, 16)}]`;
}
