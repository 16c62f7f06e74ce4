// Installs what the checks need, and runs every one of them.
import { provideBrowser } from "./support/browser.js";
import { buildAll } from "./support/builds.js";
import { succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";

const CHECKS = {
  lint: ["biome", "check", "--error-on-warnings"],
  types: ["tsc"],
  imports: ["depcruise", "app", "components", "lib", "db"],
  vitest: ["vitest", "run"],
  playwright: ["playwright", "test"],
};

installPackages();
process.env.MUSTER_TEST_BROWSER = await provideBrowser();
await buildAll();

const failed = Object.entries(CHECKS).flatMap(([name, [program, ...args]]) => {
  console.log(`\n── ${name}`);
  return succeeds(program, args) ? [] : [name];
});
console.log(failed.length > 0 ? `\nFailed: ${failed.join(", ")}.` : "\nEvery check passed.");
process.exitCode = failed.length > 0 ? 1 : 0;
