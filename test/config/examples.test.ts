import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadConfig } from "../../lib/config/load";
import { installation } from "../../lib/system/installation";
import { say } from "../cli/say";
import { repositoryIn } from "../support/repository";
import { newUser } from "../support/server";

const folder = join(installation.examples, "configs");

test.each(readdirSync(folder))("examples/configs/%s loads with no fault or warning", (name) => {
  const { config, warnings } = loadConfig(join(folder, name));
  expect(warnings).toEqual([]);
  expect(Object.keys(config.profiles)).not.toEqual([]);
});

test("`muster plan` accepts examples/git-swarm.yaml in a repository, with the config that it names", async () => {
  const read = (name) => readFileSync(join(installation.examples, name), "utf8");
  const user = newUser(parse(read("configs/subscription.yaml")));
  const repo = repositoryIn(user.root, { "plan.yaml": read("git-swarm.yaml") });
  const result = await say(user, "plan", join(repo.dir, "plan.yaml"));
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining("contract") });
});
