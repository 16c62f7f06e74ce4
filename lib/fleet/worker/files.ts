import { existsSync, readdirSync, rmdirSync, rmSync, unlinkSync } from "node:fs";
import { mkdir, readdir, rm, rmdir, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { removeSandbox } from "../../sandbox/view";
import { isDirectory } from "../../system/files";
import type { Home, RunFiles } from "../../system/home";
import { renewScratch } from "../../workspaces/set-aside";
import type { Inputs, RunSpec } from "../orders";

/** An agent program's session is worth keeping for as long as its card may be waiting for an answer. */
export const SESSION_DAYS = 14;
const SESSION_FOLDER = "program";

/** Where on this machine the run works. A worktree is made there later. */
export async function workspaceFor(
  { workspace, run, briefing }: RunSpec,
  desk: Home,
): Promise<{ path: string; notice?: string }> {
  if (workspace.kind === "worktree")
    return { path: join(desk.scratch(run.cardId), workspace.prefix, ".").replace(/\/$/, "") };
  if (workspace.kind === "dir" && isDirectory(workspace.path)) return { path: workspace.path };
  const path = desk.scratch(workspace.id);
  await mkdir(path, { recursive: true });
  if (workspace.kind === "scratch")
    return { path, notice: briefing.interrupted?.files === "clean" ? await renewScratch(path, run.id) : undefined };
  return { path, notice: `That machine has no ${workspace.path}, so it works in ${path} there.` };
}

export async function writePiece(dir: string, { name, offset, base64, executable }: Inputs["write"]): Promise<void> {
  const file = join(dir, name);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, Buffer.from(base64, "base64"), {
    flag: offset === 0 ? "w" : "a",
    mode: executable ? 0o700 : 0o600,
  });
}

/** The board has all of it but an agent program's session. Through the thread pool, a small call costs several times as much. */
export async function clearRun({ dir, sandbox, briefing, handoff }: RunFiles): Promise<void> {
  if (existsSync(sandbox)) await removeSandbox(sandbox);
  for (const file of [handoff, briefing].filter(existsSync)) rmSync(file, { recursive: true });
  if (!existsSync(dir)) return;
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name);
    if (!entry.isDirectory()) unlinkSync(path);
    else if (entry.name !== SESSION_FOLDER) await rm(path, { recursive: true, force: true });
  }
  if (!existsSync(join(dir, SESSION_FOLDER))) rmdirSync(dir);
}

/** The ids of the runs that an earlier worker did not see to their end. */
export async function leftRuns(desk: Home): Promise<string[]> {
  const ids = await readdir(desk.runs).catch(() => []);
  return ids.filter((id) => existsSync(desk.run(id).briefing));
}

/** Removes old sessions, what killed workers left of their runs, and old workspaces that are empty. */
export async function tidy(desk: Home, inUse: (name: string) => boolean): Promise<void> {
  const before = Date.now() - SESSION_DAYS * 24 * 3600 * 1000;
  const oldIn = async (dir: string) => {
    const paths = (await readdir(dir).catch(() => [])).filter((name) => !inUse(name)).map((name) => join(dir, name));
    const times = await Promise.all(
      paths.map((path) =>
        stat(path).then(
          ({ mtimeMs }) => mtimeMs,
          () => before,
        ),
      ),
    );
    return paths.filter((_, index) => (times[index] ?? before) < before);
  };
  for (const dir of await oldIn(desk.runs)) await rm(dir, { recursive: true, force: true });
  for (const file of await oldIn(desk.live)) await rm(file, { recursive: true, force: true });
  for (const dir of await oldIn(desk.sandboxes)) await removeSandbox(dir);
  for (const dir of await oldIn(desk.workspaces)) await rmdir(dir).catch(() => {});
}
