// Makes all that the package holds. npm runs this after it installs a checkout, before it packs one, and in its own
// clone when it installs from a git URL.
import { buildAll } from "./support/builds.js";
import { installBuildTools } from "./support/install.js";

installBuildTools();
await buildAll();
await (await import("./support/notices.js")).writeNotices("THIRD-PARTY-NOTICES.txt");
