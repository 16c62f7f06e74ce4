// Importing this ends the process, with the reason, where Muster cannot run. It keeps to syntax that Node 12 can read.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const oldest = require("../package.json").engines.node.replace(">=", "");

const reason = obstacle();
if (reason) {
  console.error(reason);
  process.exit(2);
}

function obstacle() {
  if (process.platform === "win32") {
    return (
      "Muster does not run on Windows itself, because it needs /bin/sh and process groups. " +
      "Use WSL: run `wsl --install`, then install Node and Muster inside it."
    );
  }
  if (isOlder(process.versions.node, oldest)) {
    return `Muster needs Node ${oldest} or newer, and this is ${process.version}. Install a newer Node.`;
  }
  // This pair crashes the process without a word.
  if (isOlder(process.versions.node, "22") && !isOlder(sqliteVersion(), "13")) {
    return (
      `Muster was installed with SQLite's binding for Node 22 or newer, and this is ${process.version}. ` +
      "Use that Node, or remove Muster and install it again with this one."
    );
  }
  return undefined;
}

function isOlder(version, than) {
  const [major, minor = 0] = version.split(".").map(Number);
  const [otherMajor, otherMinor = 0] = than.split(".").map(Number);
  return major < otherMajor || (major === otherMajor && minor < otherMinor);
}

function sqliteVersion() {
  try {
    return require("better-sqlite3/package.json").version;
  } catch {
    // A checkout has none until `npm start` has installed it.
    return "0";
  }
}
