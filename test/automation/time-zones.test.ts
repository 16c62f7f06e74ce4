import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { localZone } from "../../lib/system/time-zone";
import { tempDir } from "../support/temp";

test.each([
  ["Asia/Tokyo", "Asia/Tokyo"],
  [":Asia/Tokyo", "Asia/Tokyo"],
  ["posix/Asia/Tokyo", "Asia/Tokyo"],
  [":/usr/share/zoneinfo/Asia/Tokyo", "Asia/Tokyo"],
  ["", "UTC"],
  ["UTC0", "UTC"],
  ["JST-9", "Etc/GMT-9"],
  ["GMT+3", "Etc/GMT+3"],
  ["<+03>-3", "Etc/GMT-3"],
  ["CET-1CEST,M3.5.0,M10.5.0/3", undefined],
  ["IST-5:30", undefined],
  ["IST", undefined],
  ["Mars/Olympus", undefined],
])("TZ=%s is the zone %s", (TZ, zone) => {
  expect(localZone({ TZ })).toBe(zone);
});

test("a file is known by where it leads, or by what it holds", () => {
  const dir = tempDir();
  const TZDIR = join(dir, "zoneinfo");
  mkdirSync(join(TZDIR, "Asia"), { recursive: true });
  for (const file of [join(TZDIR, "Asia/Tokyo"), join(dir, "copy")]) writeFileSync(file, "Tokyo's rules");
  symlinkSync(join(TZDIR, "Asia/Tokyo"), join(dir, "link"));
  for (const name of ["link", "copy"]) expect(localZone({ TZ: `:${join(dir, name)}`, TZDIR })).toBe("Asia/Tokyo");
});
