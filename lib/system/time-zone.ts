import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { runtimeZone, zoneNamed } from "../board/time-zone";

const ZONE_FILES = "/usr/share/zoneinfo";
const SYSTEM_ZONE = "/etc/localtime";

/** POSIX's form for a zone that never changes its clocks, such as JST-9. Its sign is that of Etc/GMT-9. */
const FIXED = /^(?:[a-z]{3,}|<[^>]+>)([-+]?)(\d{1,2})(?::00){0,2}$/i;

/**
 * The IANA name of this process's zone, if it has one. Node cannot be asked while TZ is set: it gives no name for a
 * path, UTC for most POSIX rules, and the opposite sign for GMT+3.
 */
export function localZone({ TZ, TZDIR = ZONE_FILES }: Record<string, string | undefined> = process.env) {
  if (TZ === undefined) return runtimeZone() ?? zoneOfFile(SYSTEM_ZONE, TZDIR);
  const written = TZ.replace(/^:/, "");
  if (/^(UTC|GMT)?$/i.test(written)) return "UTC";
  const [, sign, hours] = FIXED.exec(written) ?? [];
  if (hours) return zoneNamed(`Etc/GMT${sign || "+"}${Number(hours)}`);
  // A bare word with no file, such as IST, may stand for any of several zones.
  const named = written.includes("/") ? zoneAt(written) : undefined;
  return named ?? zoneOfFile(resolve(TZDIR, written), TZDIR);
}

export function askForZone(how: string): string {
  const setting = process.env.TZ === undefined ? "This machine's setting" : `TZ=${process.env.TZ}`;
  return `${setting} names no time zone that Muster knows. Name one ${how}, such as Europe/Berlin or UTC.`;
}

function zoneAt(path: string): string | undefined {
  return zoneNamed(path.replace(/^(.*\/zoneinfo[^/]*\/)?(posix\/|right\/)?/, ""));
}

/** Finds the zone by the link's target, or by the file's contents, since a container often has a copy. */
function zoneOfFile(path: string, zoneFiles: string): string | undefined {
  try {
    const linked = zoneAt(realpathSync(path));
    if (linked) return linked;
    if (!statSync(path).isFile()) return undefined;
    const rules = readFileSync(path);
    return ["UTC", ...Intl.supportedValuesOf("timeZone")].find((zone) => {
      const file = join(zoneFiles, zone);
      return existsSync(file) && readFileSync(file).equals(rules);
    });
  } catch {
    return undefined;
  }
}
