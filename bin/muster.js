#!/usr/bin/env node
import "./requirements.js";
import { existsSync } from "node:fs";

const bundle = new URL("../dist/muster.js", import.meta.url);

if (!existsSync(bundle)) {
  console.error("Muster is not built yet. Run `npm start` or `npm install` in its directory.");
  process.exit(2);
}

// A top-level `await` would make an old Node fail on the syntax before it was told that it is too old. This keeps what
// one gives: a command that is left waiting for nothing does not pass for a success.
const stalled = () => process.exit(13);
process.once("beforeExit", stalled);
import(bundle.href).then(() => process.off("beforeExit", stalled));
