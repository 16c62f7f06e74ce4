import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

/** Apart from `test:all`, because it installs from the registry. */
export default defineConfig({
  test: { ...base.test, include: ["test/package/*.package.ts"], globalSetup: "test/package/install.ts" },
});
