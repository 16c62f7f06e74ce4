// Kills a real server many times over: npm run test:kills -- [--kills COUNT] [--seed SEED]
import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";
import { provideSandbox } from "./support/system-package.js";

const options = {
  kills: { type: "string", default: "100" },
  seed: { type: "string", default: String(randomInt(1_000_000)) },
};
const { kills, seed } = parseArgs({ options }).values;
if (!/^[1-9]\d{0,3}$/.test(kills) || !/^\d{1,9}$/.test(seed)) {
  console.error("--kills takes a whole number from 1 to 9999, and --seed one of up to nine digits.");
  process.exit(2);
}

installPackages();
provideSandbox();
console.log(`${kills} kills, from seed ${seed}.`);
Object.assign(process.env, { KILLS: kills, KILLS_SEED: seed });
process.exitCode = succeeds("vitest", ["run", "test/faults/kills.test.ts"]) ? 0 : 1;
