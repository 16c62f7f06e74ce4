import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The file is in a folder that only this user can read, and lasts as long as `use` does. */
export async function withScratchFile<Result>(use: (file: string) => Promise<Result>): Promise<Result> {
  const dir = await mkdtemp(join(tmpdir(), "muster-scan-"));
  return use(join(dir, "scratch")).finally(() => rm(dir, { recursive: true, force: true }));
}
