// npm test                      lints, checks types and imports, and runs the quick tests that test/parts.ts lists
// npm run test:all              does the same with every test in test/ and e2e/
// npm run test:all -- --slow    runs only the tests that `npm test` leaves out
import { parseArgs } from "node:util";
import { provideBrowser } from "./support/browser.js";
import { buildAll } from "./support/builds.js";
import { inBackground, succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";
import { provideSandbox } from "./support/system-package.js";

const CHECKS = {
  lint: ["biome", "check", "--error-on-warnings"],
  types: ["tsc"],
  imports: ["depcruise", "app", "components", "lib", "db"],
};
const SUITES = { vitest: ["vitest", "run"], playwright: ["playwright", "test"] };

const { all, slow } = parseArgs({ options: { all: { type: "boolean" }, slow: { type: "boolean" } } }).values;
process.env.MUSTER_TESTS = slow ? "slow" : all ? "all" : "quick";

installPackages();
provideSandbox();
process.env.MUSTER_TEST_BROWSER = await provideBrowser();
await buildAll();

// The checks run side by side, but after the builds, because Next.js writes files that the type checker reads.
const failed = [];
const checks = Object.entries(slow ? {} : CHECKS).map(async ([name, [program, ...args]]) => {
  const { succeeded, output } = await inBackground(program, args);
  console.log(`\n── ${name}\n${output}`.trimEnd());
  if (!succeeded) failed.push(name);
});
await Promise.all(checks);
for (const [name, [program, ...args]] of Object.entries(SUITES)) {
  console.log(`\n── ${name}`);
  if (succeeds(program, args)) continue;
  // Its failures are then the last thing in the log, and no other suite's output buries them.
  failed.push(name);
  break;
}
console.log(failed.length > 0 ? `\nFailed: ${failed.join(", ")}.` : "\nEvery check passed.");
process.exitCode = failed.length > 0 ? 1 : 0;
