import { defineConfig } from "vitest/config";
import { EVERY_TEST } from "../../vitest.config.ts";

/** Apart from `test:all`, because it installs from the registry. */
export default defineConfig({
  test: { ...EVERY_TEST, include: ["test/package/*.package.ts"], globalSetup: "test/package/install.ts" },
});
