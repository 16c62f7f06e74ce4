import { createReadStream, existsSync, readdirSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BACKLOG_FILE, isBacklogTask } from "../../board/import-kind";
import { IMPORT_TOO_LARGE, SIZES } from "../../board/limits";
import { IMPORT_SIZES } from "../../board/profile-import";
import { Refusal } from "../../board/refusal";
import { isDatabase, snapshotOf } from "../../features/import-tasks/formats/hermes";
import { openImport } from "../../features/import-tasks/import-plan";
import type { ImportFile } from "../../features/import-tasks/importer";
import { isDirectory } from "../../system/files";
import { explain } from "../run/plan-file";

export interface LocalFile extends ImportFile {
  /** Absolute, with no links in it. Absent for a pipe. */
  path?: string;
  /** That of its bytes, if one was named. */
  encoding?: string;
}

/** Each path is a file, a folder of profiles or of Backlog.md tasks or, for "-", standard input. */
export async function readImportFiles(paths: string[], encoding?: string): Promise<[LocalFile, ...LocalFile[]]> {
  const named = paths.flatMap((path) => (isDirectory(path) ? filesIn(path) : path));
  const tasks = named.filter(isBacklogTask);
  const isOneFile = named.length === 1 && named[0] === paths[0];
  if (tasks.length > 0 && !isOneFile) return [await readBacklog(tasks, encoding)];
  const [first, ...others] = named;
  if (first === undefined) {
    const cause = `${paths.join(", ")} has no .md file and no config.yaml to read profiles from.`;
    throw new Refusal("bad_input", `${cause} To import tasks or an archive, name the file itself.`);
  }
  if (others.length >= IMPORT_SIZES.files) {
    const advice = "Name a folder of subagents, such as .claude/agents.";
    throw new Refusal(
      "too_large",
      `One import reads at most ${IMPORT_SIZES.files} files, and these are more. ${advice}`,
    );
  }
  const files: [LocalFile, ...LocalFile[]] = [await readImportFile(first, encoding)];
  for (const path of others) files.push(await readImportFile(path, encoding));
  return files;
}

/** A Hermes home is full of skills, which look like subagents, so its config stands for it. */
function filesIn(dir: string): string[] {
  if (existsSync(join(dir, "config.yaml"))) return [join(dir, "config.yaml")];
  const names = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((name) => /(?<!SKILL)\.md$/i.test(name));
  return names.sort().map((name) => join(dir, name));
}

/** As one file, which is known by the folder of its last task: "tasks" comes after "completed". */
async function readBacklog(paths: string[], encoding: string | undefined): Promise<LocalFile> {
  const files: LocalFile[] = [];
  const inOrder = paths.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  for (const path of inOrder) files.push(await readImportFile(path, encoding));
  const bytes = Buffer.from(files.map(({ text }) => text).join("\n"));
  return { ...openImport(BACKLOG_FILE, bytes), path: join(dirname(files.at(-1)?.path ?? ""), BACKLOG_FILE) };
}

async function readImportFile(given: string, encoding: string | undefined): Promise<LocalFile> {
  const name = given === "-" ? "stdin" : given;
  const { bytes, path } = await read(given).catch((error) => {
    throw new Refusal("bad_input", `Cannot read ${name}. ${explain(error)}`);
  });
  const whole = path && isDatabase(bytes) ? snapshotOf(path, bytes, existsSync(`${path}-wal`)) : bytes;
  return { ...openImport(name, whole, encoding), path, encoding };
}

async function read(given: string): Promise<{ bytes: Buffer; path?: string }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of given === "-" ? process.stdin : createReadStream(given)) {
    size += chunk.length;
    if (size > SIZES.importBytes) throw new Error(IMPORT_TOO_LARGE);
    chunks.push(chunk);
  }
  const isFile = given !== "-" && (await stat(given)).isFile();
  return { bytes: Buffer.concat(chunks), path: isFile ? await realpath(given) : undefined };
}
