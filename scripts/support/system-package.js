import { succeeds } from "./commands.js";

/** Installs one of the system's packages, where that is Debian's or Fedora's kind. */
export function installSystemPackage(name) {
  const asRoot = (...command) =>
    process.getuid?.() === 0 ? succeeds(command[0], command.slice(1)) : succeeds("sudo", command);
  console.error(`Installing ${name} from the system's packages.`);
  if (succeeds("apt-get", ["--version"], { stdio: "ignore" })) {
    asRoot("apt-get", "update");
    asRoot("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "--yes", "--no-install-recommends", name);
  } else if (succeeds("dnf", ["--version"], { stdio: "ignore" })) {
    asRoot("dnf", "install", "--assumeyes", name);
  }
}

/** The tests run agents in the real sandbox. macOS comes with its own. */
export function provideSandbox() {
  const isThere = () => process.platform !== "linux" || succeeds("bwrap", ["--version"], { stdio: "ignore" });
  if (!isThere()) installSystemPackage("bubblewrap");
  if (isThere()) return;
  console.error("The tests need bubblewrap, which could not be installed. Install it, and run them again.");
  process.exit(1);
}
