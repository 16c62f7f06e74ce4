import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installation } from "../../lib/system/installation";
import { newUser } from "../support/server";

const SQLITE = "node_modules/better-sqlite3";
const BINDING = `${SQLITE}/build/Release/better_sqlite3.node`;

/** Serves from a copy of Muster that lacks SQLite's binding, after this code has run in the process. */
function serveCopy(code, files = {}) {
  const user = newUser();
  const from = (path) => join(installation.root, path);
  for (const path of ["package.json", "bin", "dist", `${SQLITE}/package.json`, `${SQLITE}/lib`]) {
    cpSync(from(path), join(user.dir, path), { recursive: true });
  }
  symlinkSync(from("node_modules/bindings"), join(user.dir, "node_modules/bindings"));
  for (const [name, text] of Object.entries(files)) user.write(name, text);
  user.program = [process.execPath, "--require", `./${user.write("before.cjs", code)}`, "bin/muster.js"];
  return { dir: user.dir, ended: user.muster(["serve", "--port", "0", "--no-open"]).ended };
}

const onNode = (version) => `Object.defineProperty(process.versions, "node", { value: "${version}" });`;

test.each([
  ["Use WSL", `Object.defineProperty(process, "platform", { value: "win32" });`],
  ["needs Node 20.19 or newer", onNode("18.20.8")],
  ["needs Node 20.19 or newer", onNode("20.9.0")],
  ["binding for Node 22 or newer", onNode("20.19.0"), { [`${SQLITE}/package.json`]: '{ "version": "13.2.0" }' }],
])("where it cannot run, it says at once: %s", async (reason, code, files) => {
  expect(await serveCopy(code, files).ended).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(reason) });
});

test.each([
  ["is missing", "", {}],
  ["cannot be loaded", "", { [BINDING]: "Not a library." }],
  [
    "was built for another version of Node",
    `process.dlopen = () => { throw new Error("It was compiled using NODE_MODULE_VERSION 108."); };`,
    { [BINDING]: "" },
  ],
])("a binding that %s is explained, with where to mend it", async (fault, code, files) => {
  const { dir, ended } = serveCopy(code, files);
  const { stderr } = await ended;
  expect(stderr).toContain(`SQLite's binding ${fault}`);
  expect(stderr).toContain(`Run \`npm rebuild better-sqlite3 --ignore-scripts=false\` in ${dir}.`);
});

test("a version with no install script is mended by its build script", async () => {
  const { dir, ended } = serveCopy("", {
    [`${SQLITE}/package.json`]: '{ "version": "12.0.0", "main": "lib", "scripts": {} }',
  });
  expect((await ended).stderr).toContain(`run \`npm run build-release\` in ${join(dir, SQLITE)}.`);
});
