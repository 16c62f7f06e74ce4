import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

/** Apart from `npm test`, because it installs from the registry. */
export default defineConfig({
  test: { ...base.test, include: ["test/package/*.package.ts"], globalSetup: "test/package/install.ts" },
});
