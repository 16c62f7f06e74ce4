import { relative, resolve, sep } from "node:path";
import { isInside } from "../../system/files";
import type { Home } from "../../system/home";
import { type Boundary, boundaryOf, realPathOf, trespass } from "../../workspaces/boundary";
import type { CredentialFiles } from "../../workspaces/secrets/credential-files";
import type { Assignment } from "../runner";

/** An edit of one of these could run a command, or loosen the program's own rules. */
const GUARDED = /^(\.git|\.claude|\.codex|\.gemini|\.opencode|opencode\.jsonc?|\.mcp\.json)$/i;

/** Whether an agent program may touch all of these without a person's word. */
export async function areOpen(
  paths: string[],
  writes: boolean,
  { workspace, root, secrets }: Assignment,
  home: Home,
): Promise<boolean> {
  const boundary = await boundaryOf({ workspace, root }, home);
  return (await Promise.all(paths.map((path) => isOpen(path, writes, boundary, secrets.files)))).every(Boolean);
}

async function isOpen(
  path: string,
  writes: boolean,
  boundary: Boundary,
  credentials: CredentialFiles,
): Promise<boolean> {
  // Where these lead depends on who reads them.
  if (path.startsWith("~") || path.split(sep).includes("..")) return false;
  const file = await realPathOf(resolve(boundary.root, path)).catch(() => undefined);
  if (!file || trespass(boundary, file)) return false;
  // A search of a directory would look into Muster's files, or a credential store, below it.
  if ([boundary.closed, ...(await credentials.closedStores())].some((closed) => closed && isInside(file, closed)))
    return false;
  const parts = relative(boundary.root, file).split(sep);
  if (writes && parts.some((part) => GUARDED.test(part))) return false;
  return !(await credentials.refusalOf(path, writes ? "write" : "read"));
}
