import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "./temp";

test("a directory outlasts the cleanup of what was set up before it", () => {
  onTestFinished(() => expect(existsSync(dir)).toBe(true));
  const dir = tempDir();
});
