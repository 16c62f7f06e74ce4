import { defineConfig } from "vitest/config";
import { EVERY_TEST } from "../../vitest.config.ts";

/** Apart from `test:all`, because the programs are over a gigabyte. `npm run test:agents` installs them first. */
export default defineConfig({
  test: {
    ...EVERY_TEST,
    include: ["test/agents/*.agents.ts"],
    globalSetup: "test/support/build.ts",
    reporters: ["verbose"],
    testTimeout: 180_000,
    expect: { poll: { timeout: 90_000 } },
  },
});
