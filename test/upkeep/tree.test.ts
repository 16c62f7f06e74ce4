import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { mapFewAtOnce } from "../../lib/system/few-at-once";
import { removeTree, sizeOfTree } from "../../lib/system/tree";
import { tempDir } from "../support/temp";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

test("a large folder is measured and removed, and what its links lead to stays", async () => {
  const [outside, root] = [tempDir(), join(tempDir(), "root")];
  writeFileSync(join(outside, "mine"), "Not counted.");
  mkdirSync(join(root, "wide"), { recursive: true });
  for (const index of upTo(1200)) writeFileSync(join(root, "wide", String(index).padEnd(200, "x")), "12");
  symlinkSync(outside, join(root, "link"));

  expect(await sizeOfTree(root)).toBe(2400 + outside.length);
  await removeTree(root);
  expect([existsSync(root), readdirSync(outside)]).toEqual([false, ["mine"]]);
  await removeTree(root);
});

test("work within work keeps its order, and shares one limit", async () => {
  let [busy, most] = [0, 0];
  async function slowly(value) {
    most = Math.max(most, ++busy);
    for (const _ of upTo(1 + (value % 3))) await setImmediate();
    busy--;
    return value;
  }
  const results = await mapFewAtOnce(upTo(40), (outer) =>
    mapFewAtOnce(upTo(10), (inner) => slowly(10 * outer + inner)),
  );
  expect([results.flat(), most]).toEqual([upTo(400), 16]);
});

test("a failure stops the work, and is thrown once nothing is under way", async () => {
  let [begun, ended] = [0, 0];
  const failing = mapFewAtOnce(upTo(100), async (index) => {
    begun++;
    for (const _ of upTo(1 + index)) await setImmediate();
    ended++;
    if (index === 0) throw new Error("The disk is full.");
  });
  await expect(failing).rejects.toThrow("The disk is full.");
  expect([begun, ended]).toEqual([16, 16]);
});
