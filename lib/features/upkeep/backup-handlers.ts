import { openAsBlob } from "node:fs";
import { rm } from "node:fs/promises";
import { inMegabytes, SIZES } from "../../board/limits";
import { Refusal } from "../../board/refusal";
import { oneNamed } from "../../board/unknown-name";
import type { Backup } from "../../contract/upkeep";
import type { Call, Handlers } from "../../operations/call";
import { exclusively } from "../../system/locks";
import { backUpAtHome, backupsIn } from "./backup";

export const backupHandlers = {
  createBackup: (_, { home, clock }) => exclusively(home.backups, () => backUpAtHome(home, clock.now())),

  listBackups: async (_, { home }) => ({ backups: await backupsIn(home) }),

  async downloadBackup({ name }, call) {
    const { path, bytes } = await backupNamed(name, call);
    if (bytes <= SIZES.backupDownloadBytes) return new File([await openAsBlob(path)], name);
    const excess = `is ${inMegabytes(bytes)}, and a download holds ${inMegabytes(SIZES.backupDownloadBytes)}`;
    throw new Refusal("too_large", `The backup ${excess}. Copy ${path} from the server's machine.`);
  },

  async deleteBackup({ name }, call) {
    await rm((await backupNamed(name, call)).path);
    return {};
  },
} satisfies Partial<Handlers>;

/** The name is looked for among those that there are, so it is never part of a path. */
async function backupNamed(name: string, { home }: Call): Promise<Backup> {
  return oneNamed("backup", name, await backupsIn(home));
}
