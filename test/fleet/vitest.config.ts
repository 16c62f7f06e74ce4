import { defineConfig } from "vitest/config";
import { EVERY_TEST } from "../../vitest.config.ts";

/** Apart from `test:all`, because Temporal and its SDK are large. `npm run test:fleet` installs them first. */
export default defineConfig({
  test: {
    ...EVERY_TEST,
    include: ["test/fleet/*.fleet.ts"],
    globalSetup: ["test/support/build.ts", "test/fleet/shared-temporal.ts"],
    maxWorkers: 2,
    testTimeout: 300_000,
    expect: { poll: { timeout: 90_000 } },
  },
});
