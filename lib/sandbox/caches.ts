import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readTextIfPresent } from "../system/files";
import { userHome } from "./credential-stores";

/* Tools get caches of Muster's own, so that nothing which a worker writes is later read by the user's own builds. */

/** The variable that moves each tool's cache. Most others follow the first two. */
const CACHES = {
  XDG_CACHE_HOME: "cache",
  XDG_STATE_HOME: "state",
  npm_config_cache: "npm",
  npm_package_config_node_gyp_devdir: "node-gyp",
  pnpm_config_store_dir: "pnpm",
  PNPM_HOME: "pnpm-home",
  YARN_GLOBAL_FOLDER: "yarn",
  BUN_INSTALL_CACHE_DIR: "bun",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  WORKON_HOME: "virtualenvs",
  CONDA_PKGS_DIRS: "conda",
  CARGO_HOME: "cargo",
  GOPATH: "go",
  GOCACHE: "go-build",
  MAVEN_USER_HOME: "maven-wrapper",
  GRADLE_USER_HOME: "gradle",
  BUNDLE_USER_HOME: "bundler",
  COMPOSER_HOME: "composer",
  DOTNET_CLI_HOME: "dotnet",
  NUGET_PACKAGES: "nuget",
  PUB_CACHE: "pub",
  CCACHE_DIR: "ccache",
};

/** The user's settings and large downloads, which a moved cache would lack. They are linked, and so stay read-only or hidden. */
const BORROWED = {
  cargo: [".cargo/config.toml", ".cargo/config", ".cargo/credentials.toml"],
  gradle: [".gradle/gradle.properties", ".gradle/init.gradle", ".gradle/init.gradle.kts", ".gradle/init.d"],
  "cache/ms-playwright": [".cache/ms-playwright/*"],
  "cache/Cypress": [".cache/Cypress/*"],
};

const NPM_LOGIN = /^[^=]*(_auth|_password|username|keyfile|\bkey\b).*$|(?<=:\/\/)[^/\s]*@/gim;

/** Readies a folder of caches, and gives the variables that send tools there. */
export function openCaches(dir: string, project: string, env: NodeJS.ProcessEnv): Record<string, string> {
  mkdirSync(dir, { recursive: true });
  for (const [folder, sources] of Object.entries(BORROWED)) {
    for (const source of sources.flatMap((path) => expand(join(userHome(env), path)))) borrow(source, dir, folder);
  }
  const moved = Object.entries(CACHES).map(([name, folder]) => [name, join(dir, folder)]);
  return {
    ...Object.fromEntries(moved),
    // Before version 11, pnpm knows only this name, of which npm warns in every command.
    ...(existsSync(join(project, "pnpm-lock.yaml")) && { npm_config_store_dir: join(dir, "pnpm") }),
    // Gradle would hand the build to a daemon in another card's sandbox.
    GRADLE_OPTS: "-Dorg.gradle.daemon=false",
    // Go would make its folders read-only, and the user could not delete them.
    GOFLAGS: "-modcacherw",
    MAVEN_OPTS: `-Dmaven.repo.local=${join(dir, "maven")}`,
  };
}

/** The user's .npmrc is hidden for its tokens, but also says which registry to use. Writes the rest of it to `file`. */
export function npmSettingsIn(file: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const settings = readTextIfPresent(join(userHome(env), ".npmrc"))?.replace(NPM_LOGIN, "");
  if (settings === undefined) return {};
  // Another process of the run may be reading it.
  if (readTextIfPresent(file) !== settings) writeFileSync(file, settings);
  return { npm_config_userconfig: file };
}

function expand(path: string): string[] {
  if (!path.endsWith("*")) return existsSync(path) ? [path] : [];
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
  return names.flatMap((name) => (name.startsWith(".") ? [] : join(dirname(path), name)));
}

/** A worker may have put a link in the way, to have Muster write where it cannot. */
function borrow(source: string, dir: string, folder: string): void {
  let place = dir;
  for (const name of folder.split("/")) {
    place = join(place, name);
    const found = lstatSync(place, { throwIfNoEntry: false });
    if (!found) mkdirSync(place, { recursive: true });
    else if (!found.isDirectory()) return;
  }
  const link = join(place, basename(source));
  if (!lstatSync(link, { throwIfNoEntry: false })) symlinkSync(source, link);
}
