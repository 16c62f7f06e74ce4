import { defineConfig } from "vitest/config";
import { testsIn } from "./test/parts.ts";

export default defineConfig({
  test: {
    ...testsIn("test", "*.test.ts"),
    globalSetup: "test/support/build.ts",
    // Tests of real processes spend most of their time waiting, so no core needs to be kept free.
    maxWorkers: "100%",
    // Nothing is timed. These only end a test that hangs, so they leave room for a busy machine.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 45_000 } },
  },
});
