import { realpathSync } from "node:fs";
import { join } from "node:path";
import { readPlainFile, readTextIfPresent, writePrivateFile } from "../../../system/files";
import { RENEWED } from "../programs/stores";
import type { ProgramFolder } from "./program-folder";

/** A confined program's copy of a login. A refresh may void the old token, so each side soon needs the other's new one. */
export class LoginCopy {
  /** The user's file when the two last agreed. */
  private agreed?: string;

  constructor(
    readonly original: string,
    private readonly folder: ProgramFolder,
    private readonly name: string,
  ) {}

  async sync(): Promise<void> {
    const copy = parse(await readPlainFile(join(this.folder.root, this.name)));
    const text = readTextIfPresent(this.original);
    const login = parse(text);
    // The user has signed out, or their program is writing it.
    if (text === undefined || login === undefined) return;
    const before = parse(this.agreed);
    const merged = before === undefined ? login : renew(login, before, copy);
    const isRenewed = JSON.stringify(merged) !== JSON.stringify(login);
    const latest = isRenewed ? JSON.stringify(merged, null, 2) : text;
    if (isRenewed) writePrivateFile(realpathSync(this.original), latest);
    // While only the copy has changed it is left alone, as the program may be writing it.
    if (text !== this.agreed) this.folder.write(this.name, latest);
    this.agreed = latest;
  }
}

/** Takes from the copy only new values of tokens that the login has already, and that the user's side has not changed. */
function renew(login: unknown, before: unknown, copy: unknown, key = ""): unknown {
  if (typeof login !== "object" || login === null)
    return RENEWED.test(key) && login === before && copy && typeof copy === typeof login ? copy : login;
  const renewed = Object.entries(login).map(([name, value]) => [
    name,
    renew(value, fieldOf(before, name), fieldOf(copy, name), name),
  ]);
  return Array.isArray(login) ? renewed.map(([, value]) => value) : Object.fromEntries(renewed);
}

function fieldOf(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

function parse(text = ""): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
