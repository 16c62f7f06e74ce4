import { defineConfig } from "vitest/config";
import { EVERY_TEST } from "../../vitest.config.ts";

/** Apart from `test:all`, because it needs gigabytes and a model's time. `npm run test:models` installs all of it first. */
export default defineConfig({
  test: {
    ...EVERY_TEST,
    include: ["test/models/*.models.ts"],
    globalSetup: "test/support/build.ts",
    reporters: ["verbose"],
    testTimeout: 3_600_000,
    hookTimeout: 300_000,
  },
});
