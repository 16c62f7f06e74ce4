// Packs Muster, installs the tarball outside the checkout, and uses it there.
import { provideBrowser } from "./support/browser.js";
import { succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";
import { provideSandbox } from "./support/system-package.js";

installPackages();
provideSandbox();
process.env.MUSTER_TEST_BROWSER = await provideBrowser();
const args = ["run", "--config", "test/package/vitest.config.ts", ...process.argv.slice(2)];
process.exitCode = succeeds("vitest", args) ? 0 : 1;
