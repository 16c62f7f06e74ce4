// Serves from source. Next reloads the page when the web app is edited; the server restarts when its own code is.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { relayBundle, serverBundle } from "./support/builds.js";
import { root } from "./support/commands.js";
import { installPackages } from "./support/install.js";

installPackages();
rmSync(join(root, "dist"), { recursive: true, force: true });

let server;

async function stop() {
  if (server?.kill()) await once(server, "exit");
}

async function restart({ errors }) {
  if (errors.length > 0) return;
  await stop();
  const args = ["bin/muster.js", "serve", "--dev", ...process.argv.slice(2), ...(server ? ["--no-open"] : [])];
  server = spawn(process.execPath, args, { cwd: root, stdio: "inherit" });
}

const plugins = [{ name: "restart", setup: (build) => build.onEnd(restart) }];
const esbuild = await import("esbuild");
for (const options of [relayBundle, { ...serverBundle, plugins }]) await (await esbuild.context(options)).watch();

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop().then(() => process.exit(0)));
