// Installs and builds whatever is missing, then serves. Arguments go to `muster serve`.
import { buildAll } from "./support/builds.js";
import { installPackages } from "./support/install.js";

installPackages();
await buildAll();
process.argv.splice(2, 0, "serve");
await import("../bin/muster.js");
