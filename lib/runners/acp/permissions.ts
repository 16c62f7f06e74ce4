import { relative, resolve, sep } from "node:path";
import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk/unstable";
import { fieldsOf } from "../../gateway/proxy/rewrite";
import { isInside } from "../../system/files";
import type { Home } from "../../system/home";
import { type Boundary, boundaryOf, realPathOf, trespass } from "../../workspaces/boundary";
import type { Job } from "../runner";
import { commandOf, pathsOf } from "./action";
import { BOARD } from "./mcp-servers";

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/** An edit of one of these could run a command, or loosen the program's own rules. */
const GUARDED = /^(\.git|\.claude|\.codex|\.gemini|\.opencode|opencode\.jsonc?|\.mcp\.json)$/i;

/** Whether the profile's policy allows the call without a person. */
export async function isAllowed(call: ToolCallUpdate, request: RequestPermissionRequest, job: Job, home: Home) {
  const { permissions } = job.run.profile;
  if (permissions === "all" || isBoardTool(call, request, job)) return true;
  if (permissions !== "edits" || commandOf(call) !== undefined) return false;
  if (call.kind !== "read" && call.kind !== "search" && call.kind !== "edit") return false;
  const boundary = await boundaryOf(job.workspace, home);
  const verdicts = await Promise.all(pathsOf(call).map((path) => isOpen(path, call.kind === "edit", boundary)));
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

async function isOpen(path: string, writes: boolean, boundary: Boundary): Promise<boolean> {
  // Where these lead depends on who reads them.
  if (path.startsWith("~") || path.split(sep).includes("..")) return false;
  const file = await realPathOf(resolve(boundary.root, path)).catch(() => undefined);
  if (!file || trespass(boundary, file)) return false;
  // A search of a directory would look into Muster's files below it.
  if (boundary.closed && isInside(file, boundary.closed)) return false;
  const parts = relative(boundary.root, file).split(sep);
  return !(writes && parts.some((part) => GUARDED.test(part)));
}
