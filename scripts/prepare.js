// Makes all that the package holds. npm runs this after it installs a checkout, before it packs one, and in its own
// clone when it installs from a git URL.
import { buildAll } from "./support/builds.js";
import { installBuildTools } from "./support/install.js";

// Without that option, npm links the command to its clone, deletes the clone, and reports success.
const { _PACOTE_NO_PREPARE_: inClone, npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (inClone && isGlobal === "true" && copies !== "true") {
  console.error("To install Muster globally from a git URL, add --install-links to the command.");
  process.exit(1);
}

installBuildTools();
await buildAll();
await (await import("./support/notices.js")).writeNotices("THIRD-PARTY-NOTICES.txt");
