import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../lib/config/load";
import { installation } from "../../lib/system/installation";

const folder = join(installation.examples, "configs");

test.each(readdirSync(folder))("examples/configs/%s loads with no fault or warning", (name) => {
  const { config, warnings } = loadConfig(join(folder, name));
  expect(warnings).toEqual([]);
  expect(Object.keys(config.profiles)).not.toEqual([]);
});
