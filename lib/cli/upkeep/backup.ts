import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { inMegabytes } from "../../board/limits";
import { Refusal } from "../../board/refusal";
import type { Backup } from "../../contract/upkeep";
import { backUp, backUpAtHome, backupName } from "../../features/upkeep/backup";
import { isDirectory } from "../../system/files";
import { homeAt } from "../../system/home";
import { connect } from "../connect";
import { printable } from "../terminal";

export async function backup(given: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const file = given === undefined ? undefined : newFileAt(resolve(given));
  const made = await (process.env.MUSTER_URL ? fromServer(file) : fromHome(file));
  console.log(json ? JSON.stringify(made, null, 2) : printable(made.path));
  if (!json) console.error(`Backed up, in ${inMegabytes(made.bytes)}. \`muster restore FILE\` brings it back.`);
}

function newFileAt(path: string): string {
  if (isDirectory(path)) return join(path, backupName(Date.now()));
  if (existsSync(path)) throw new Refusal("bad_input", `${path} is there already. Name a new file, or a folder.`);
  if (!isDirectory(dirname(path)))
    throw new Refusal("bad_input", `There is no folder ${dirname(path)}. Make it first.`);
  return path;
}

/** No background host is started: it would migrate the database, and would refuse a faulty config. */
function fromHome(file: string | undefined): Promise<Backup> {
  return file ? backUp(homeAt(), file, { check: true }) : backUpAtHome(homeAt(), Date.now(), { check: true });
}

async function fromServer(file: string | undefined): Promise<Backup> {
  const { client } = await connect();
  const made = await client.createBackup({});
  if (!file) return made;
  const content = await client.downloadBackup({ name: made.name });
  await writeFile(file, Buffer.from(await content.arrayBuffer()), { mode: 0o600, flag: "wx", flush: true });
  await client.deleteBackup({ name: made.name });
  return { ...made, name: basename(file), path: file };
}
