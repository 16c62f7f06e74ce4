import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { shellWord } from "../../lib/board/words";
import { proposalFor } from "../../lib/cli/project/proposal";
import { tempDir } from "../support/temp";
import { PROJECT, UNTRUSTED, userIn } from "./support";

const PLAN = { cards: [{ prompt: "Go." }] };
const manifest = (scripts) => JSON.stringify({ scripts });
const NPM = { "package.json": manifest({ test: "tape", lint: "eslint" }), "package-lock.json": "{}" };
const saying = (code, stream, pattern) => ({ code, [stream]: expect.stringMatching(pattern) });

function inTerminal(user, command) {
  const { program } = user;
  return async (input) => {
    user.program = ["script", "--quiet", "--return", "--command", [...program, command].map(shellWord).join(" ")];
    const { ended } = user.muster(["/dev/null"], { input });
    user.program = program;
    return ended;
  };
}

test("a run exits 2 until `muster trust`, which shows the file and later only what changed", async () => {
  const user = userIn({ "muster.yaml": stringify(PROJECT) });
  expect(await user.run(PLAN).ended).toMatchObject(saying(2, "stderr", UNTRUSTED));
  expect(await user.say("doctor")).toMatchObject(saying(1, "stdout", UNTRUSTED));
  expect(await user.say("trust")).toMatchObject(saying(2, "stderr", /\+setup: touch installed.*muster trust --yes/s));
  expect(await user.say("trust", "--yes")).toMatchObject(saying(0, "stdout", /^Trusted .*muster.yaml/));
  expect((await user.run(PLAN).ended).code).toBe(0);
  expect(await user.say("trust")).toMatchObject(saying(0, "stdout", /has not changed/));
  expect(await user.say("doctor")).toMatchObject(saying(0, "stdout", /is trusted.*\ncoder\n/s));

  user.write("muster.yaml", { ...PROJECT, checks: { lint: "true" } });
  expect(await user.run(PLAN).ended).toMatchObject(saying(2, "stderr", UNTRUSTED));
  const { stderr, stdout } = await user.say("trust", "--yes", "--json");
  expect(stderr).toContain('-  lint: test -e shared.txt\n+  lint: "true"');
  expect([stderr.includes("setup"), JSON.parse(stdout).status]).toEqual([false, "trusted"]);

  user.write("muster.yaml", "check: ls\nsetpu: ls\n");
  const fault = /muster\.yaml:2 {2}Unknown key "setpu". Did you mean "setup"\?/;
  expect(await user.run(PLAN).ended).toMatchObject(saying(2, "stderr", fault));
  expect(await user.say("trust", "--yes")).toMatchObject(saying(2, "stderr", fault));
  expect(await user.say("doctor")).toMatchObject(saying(1, "stdout", fault));
});

test("a plan that is itself called muster.yaml is no project file", async () => {
  const user = userIn({ ...NPM, "muster.yaml": stringify({ setup: "true", cards: [{ run: "true" }] }) });
  expect((await user.say("run", "muster.yaml")).code).toBe(0);
  const other = await user.run({ cards: [{ run: "true" }] }, "--json").ended;
  expect(JSON.parse(other.stdout)).toMatchObject({ status: "done", setup: null });
  expect((await user.say("init", "--yes")).code).toBe(2);
  expect(user.read("muster.yaml")).toContain("cards");
});

test("with nobody to ask, `muster init` only shows its proposal, and --yes writes and trusts it", async () => {
  const user = userIn(NPM);
  rmSync(user.home.config);
  expect((await user.say("init", "--print")).stderr).toBe("");
  expect(await user.say("init")).toMatchObject(saying(0, "stderr", /setup: npm ci.*muster init --yes/s));
  expect([(await user.say("init")).code, user.read("muster.yaml")]).toEqual([2, ""]);
  expect((await user.say("init", "--yes")).code).toBe(0);
  expect(parse(user.read("muster.yaml"))).toEqual({
    setup: "npm ci",
    check: "npm test",
    checks: { lint: "npm run lint" },
  });
  expect(await user.say("trust")).toMatchObject(saying(0, "stdout", /is trusted/));
});

// The options of macOS's `script` differ.
test.runIf(process.platform === "linux")("in a terminal, init and trust ask, and take silence for no", async () => {
  const user = userIn(NPM, { profiles: { echo: { command: "cat" } } });
  await user.serve();
  const [init, trust] = [inTerminal(user, "init"), inTerminal(user, "trust")];
  expect([(await init("\n")).code, user.read("muster.yaml")]).toEqual([0, ""]);
  expect(await init("y\n")).toMatchObject(saying(0, "stdout", /Wrote and trusted/));
  user.write("muster.yaml", "check: ls\n");
  expect(await trust("\n")).toMatchObject(saying(2, "stdout", /Nothing was trusted/));
  expect(await trust("y\n")).toMatchObject(saying(0, "stdout", /Trusted /));
});

test.runIf(process.platform === "linux")(
  "in a terminal, init offers agents until the config has a profile",
  async () => {
    const init = inTerminal(userIn({}), "init");
    expect(await init("local\n")).toMatchObject(saying(0, "stdout", /It uses local/));
    expect(await init("")).toMatchObject(saying(2, "stdout", /is left as it is/));
  },
);

const hooked = (hooks) => ({ ...NPM, "package.json": manifest({ test: "tape", ...hooks }) });
const TESTED = { "package.json": manifest({ test: "tape" }) };

test.each([
  [{ ...TESTED, "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile", "pnpm test"],
  [{ ...TESTED, "yarn.lock": "" }, "yarn install --frozen-lockfile", "yarn run test"],
  [{ ...TESTED, "yarn.lock": "", ".yarnrc.yml": "" }, "yarn install --immutable", "yarn run test"],
  [{ ...TESTED, "bun.lock": "" }, "bun install --frozen-lockfile", "bun run test"],
  [{ ...NPM, "package.json": manifest({ test: 'echo "Error: no test specified" && exit 1' }) }, "npm ci", undefined],
  [{ "package.json": "{" }, "npm install --no-package-lock", undefined],
  [{ "uv.lock": "", "pyproject.toml": "", "conftest.py": "" }, "uv sync --locked", "uv run pytest"],
  [{ "poetry.lock": "" }, "poetry install", undefined],
  [
    { "requirements.txt": "", "pytest.ini": "" },
    expect.stringContaining("-r requirements.txt"),
    ".venv/bin/python -m pytest",
  ],
  [{ "Cargo.toml": "", "Cargo.lock": "" }, "cargo fetch --locked", "cargo test --locked"],
  [hooked({ pretest: "tsc", posttest: "eslint audit.js" }), "npm ci", "npm test"],
  [hooked({ pretest: "tsc", posttest: "npx npm@10 audit" }), "npm ci", "npm run pretest && npm test --ignore-scripts"],
  [hooked({ pretest: "npm audit", posttest: "eslint" }), "npm ci", "npm test --ignore-scripts && npm run posttest"],
  [{ "pom.xml": "" }, undefined, "mvn -B test"],
  [{ "build.gradle": "", gradlew: "" }, undefined, "./gradlew test"],
  [{ ...NPM, "go.mod": "" }, "npm ci\ngo mod download", "npm test\ngo test ./..."],
])("the proposal for %j", (files, setup, check) => {
  const root = tempDir();
  expect(proposalFor(root)).toBeUndefined();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  const proposed = parse(proposalFor(root));
  expect([proposed.setup, proposed.check]).toEqual([setup, check]);
});

test("`muster add` works in a repository that has a project file, although its board has no directory", async () => {
  const user = userIn({ "muster.yaml": stringify(PROJECT) });
  expect(await user.say("add", "Go.")).toMatchObject(saying(2, "stderr", UNTRUSTED));
  await user.say("trust", "--yes");
  const { stdout } = await user.say("add", "--run", "touch new", "--wait", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ status: "done", trust: "verified" });
});

test("starting a draft warns of what its cards will not see, of which the project file is no part", async () => {
  const user = userIn({});
  const { api } = await user.serve();
  user.repo.write("muster.yaml", "check: test -e shared.txt\n");
  await user.say("trust", "--yes");
  const { id } = await api.createSwarm({ plan: { dir: user.dir, cards: [{ run: "touch a" }] }, draft: true });
  user.repo.write("shared.txt", "edited\n");
  expect((await user.say("start", id)).stderr).toMatch(/^Warning: .*uncommitted changes in [^:]+: shared\.txt\.$/m);
});
