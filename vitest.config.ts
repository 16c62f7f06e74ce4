import { defineConfig } from "vitest/config";
import { testsIn } from "./test/parts.ts";

const { include, exclude } = testsIn("test", "*.test.ts");

/** These replace a module, which takes a worker of their own. None of them is a quick test. */
const REPLACING = ["test/github/**/*.test.ts", "test/workers/hidden-environments.test.ts"];

export const EVERY_TEST = {
  setupFiles: "test/support/each-test.ts",
  restoreMocks: true,
  unstubEnvs: true,
  // Nothing is timed. These only end a test that hangs, so they leave room for a busy machine.
  testTimeout: 90_000,
  hookTimeout: 90_000,
  expect: { poll: { timeout: 45_000 } },
};

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    // Tests of real processes spend most of their time waiting, so no core needs to be kept free.
    maxWorkers: "100%",
    projects: [
      // Loading the server takes longer than most files' tests do, so a worker keeps it from file to file.
      { test: { ...EVERY_TEST, name: "shared", isolate: false, include, exclude: [...exclude, ...REPLACING] } },
      { test: { ...EVERY_TEST, name: "isolated", include: process.env.MUSTER_TESTS === "quick" ? [] : REPLACING } },
    ],
  },
});
