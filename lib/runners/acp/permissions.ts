import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk/unstable";
import { fieldsOf } from "../../gateway/proxy/rewrite";
import { isInside } from "../../system/files";
import type { Job } from "../runner";
import { commandOf, pathsOf } from "./action";
import { BOARD } from "./mcp-servers";

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/** An edit of one of these could run a command, or loosen the program's own rules. */
const GUARDED = /^(\.git|\.claude|\.codex|\.gemini|\.opencode|opencode\.jsonc?|\.mcp\.json)$/i;

/** Whether the profile's policy allows the call without a person. */
export async function isAllowed(call: ToolCallUpdate, request: RequestPermissionRequest, job: Job): Promise<boolean> {
  const { permissions } = job.run.profile;
  if (permissions === "all" || isBoardTool(call, request, job)) return true;
  if (permissions !== "edits" || commandOf(call) !== undefined) return false;
  if (call.kind !== "read" && call.kind !== "search" && call.kind !== "edit") return false;
  const verdicts = await Promise.all(pathsOf(call).map((path) => isOpen(path, call.kind === "edit", job)));
  return verdicts.length > 0 && verdicts.every(Boolean);
}

/** "Always" is never chosen, because the program would write it into the user's settings and ask no more. */
export function answerOf({ options }: RequestPermissionRequest, allowed: boolean): RequestPermissionResponse {
  const option = options.find(({ kind }) => kind === (allowed ? "allow_once" : "reject_once"));
  return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
}

/** Goes by the fields that the program fills in. A model chooses a command's title and input, so those prove nothing. */
function isBoardTool(call: ToolCallUpdate, request: RequestPermissionRequest, job: Job): boolean {
  const meta = call._meta ?? {};
  const gemini = fieldsOf(meta["gemini-cli"]).mcp;
  if (gemini) return fieldsOf(gemini).server_name === BOARD;
  if (request._meta?.is_mcp_tool_approval) return fieldsOf(call.rawInput).server === BOARD;

  // A program without a preset may name a tool nowhere but in the title.
  const titleNames = job.run.profile.agent === null && (call.kind ?? "other") === "other";
  const name = call.name ?? fieldsOf(meta.claudeCode).toolName ?? (titleNames ? call.title : undefined);
  const prefixes = [`mcp__${BOARD}__`, `mcp_${BOARD}_`, `${BOARD}_`, `${BOARD}__`, `${BOARD}.`, `${BOARD}/`];
  return job.board.tools.some((tool) => prefixes.some((prefix) => name === prefix + tool.name));
}

async function isOpen(path: string, writes: boolean, { workspace, files }: Job): Promise<boolean> {
  // Where these lead depends on who reads them.
  if (path.startsWith("~") || path.split(sep).includes("..")) return false;
  const musterHome = dirname(dirname(files.dir));
  const [root, home, file] = await Promise.all([workspace, musterHome, resolve(workspace, path)].map(realPathOf));
  if (!root || !home || !file || !isInside(root, file)) return false;
  if (isInside(root, home) && (isInside(home, file) || isInside(file, home))) return false;
  return !(
    writes &&
    relative(root, file)
      .split(sep)
      .some((part) => GUARDED.test(part))
  );
}

/** Follows links as far as the path exists. A link to nothing has no real path, as a write would create its target. */
async function realPathOf(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (real || path === dirname(path) || (await lstat(path).catch(() => undefined))) return real;
  const parent = await realPathOf(dirname(path));
  return parent && join(parent, basename(path));
}
