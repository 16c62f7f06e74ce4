// Makes the pictures in docs/images/ again, from a real run.
import { provideBrowser } from "./support/browser.js";
import { buildAll } from "./support/builds.js";
import { runOrExit } from "./support/commands.js";

await buildAll();
process.env.MUSTER_TEST_BROWSER = await provideBrowser();
runOrExit("playwright", ["test", "--config", "e2e/screenshots"]);
