// Builds Muster, and runs the Playwright project in the given folder.
import { provideBrowser } from "./support/browser.js";
import { buildAll } from "./support/builds.js";
import { runOrExit } from "./support/commands.js";

await buildAll();
process.env.MUSTER_TEST_BROWSER = await provideBrowser();
runOrExit("playwright", ["test", "--config", ...process.argv.slice(2)]);
