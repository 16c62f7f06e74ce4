import { defineConfig } from "vitest/config";

/** Apart from `test:all`, because the programs are over a gigabyte. `npm run test:agents` installs them first. */
export default defineConfig({
  test: {
    include: ["test/agents/*.agents.ts"],
    globalSetup: "test/support/build.ts",
    reporters: ["verbose"],
    testTimeout: 180_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 90_000 } },
  },
});
