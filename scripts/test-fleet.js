// Runs cards on workers with homes of their own, through a real Temporal server.
import { succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";
import { provideSandbox } from "./support/system-package.js";
import { provideTemporal } from "./support/temporal.js";

installPackages();
provideSandbox();
provideTemporal();
process.exitCode = succeeds("vitest", ["run", "--config", "test/fleet/vitest.config.ts", ...process.argv.slice(2)])
  ? 0
  : 1;
