#!/usr/bin/env node
import { existsSync } from "node:fs";

const bundle = new URL("../dist/muster.js", import.meta.url);

if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(`Muster needs Node 20 or newer, and this is ${process.version}.`);
  process.exit(2);
}
if (!existsSync(bundle)) {
  console.error("Muster is not built yet. Run `npm start` or `npm install` in its directory.");
  process.exit(2);
}
await import(bundle.href);
