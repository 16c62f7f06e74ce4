import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import Ajv from "ajv";
import { expect, inject, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { installation } from "../../lib/system/installation";
import { cards } from "../support/board";
import { newUser } from "../support/server";

const project = inject("project");
const modules = join(project, "node_modules");
const installed = (path) => join(modules, "muster-board", path);
const read = (path) => readFileSync(installed(path), "utf8");

/** Someone whose `muster` is the installed one. Their test fails if it turns to any host but this one. */
function customer() {
  const user = newUser();
  user.program = [join(modules, ".bin", "muster")];
  user.env.NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, "watch-network.cjs"))}`;
  user.env.HOSTS_LOG = join(user.dir, "hosts");
  onTestFinished(() => expect(user.read("hosts").replaceAll("127.0.0.1\n", "")).toBe(""));
  return user;
}

test("it is under 60 MB, with one dependency and without Temporal's SDK", () => {
  const megabytes = Number.parseInt(execFileSync("du", ["-sk", modules], { encoding: "utf8" }), 10) / 1024;
  console.log(`Installed, it takes ${megabytes.toFixed(1)} MB on Node ${process.version}.`);
  expect(megabytes).toBeLessThan(60);
  expect(Object.keys(JSON.parse(read("package.json")).dependencies)).toEqual(["better-sqlite3"]);
  expect(readdirSync(modules, { recursive: true }).filter((path) => path.includes("@temporalio"))).toEqual([]);
});

test("it has its licence and those of what it bundles, and no trace of the checkout's path", () => {
  expect(read("LICENSE")).toContain("MIT License");
  const notices = read("THIRD-PARTY-NOTICES.txt");
  for (const name of ["hono", "drizzle-orm", "react", "@xyflow/react", "geist"]) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
  }
  const search = spawnSync("grep", ["-rlF", `${installation.root}/node_modules`, installed(".")], { encoding: "utf8" });
  expect(search).toMatchObject({ status: 1, stdout: "" });
});

test("`muster serve` migrates a new database and shows the sample at work, with every asset its own", async () => {
  const server = await customer().serve([]);
  const browser = await chromium.launch({ executablePath: process.env.MUSTER_TEST_BROWSER });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const [origins, kinds, faults] = [new Set(), new Set(), []];
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  page.on("response", (response) => {
    kinds.add(response.request().resourceType());
    if (response.status() >= 400) faults.push(response.url());
  });
  page.on("pageerror", (error) => faults.push(error.message));
  // The page's policy would stop an outside request before it was made.
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));

  const [swarm] = (await server.api.listSwarms({})).swarms;
  await page.goto(`${server.url}/?token=${server.token}`);
  await page.goto(`${server.url}/swarm?id=${swarm.id}`);
  await page.getByText("Gzip, fastest").first().waitFor();
  expect(await server.settled(swarm)).toMatchObject({ status: "needs_you", counts: { done: 6 } });
  await page.evaluate(() => document.fonts.ready);
  expect([...kinds]).toEqual(expect.arrayContaining(["document", "script", "stylesheet", "font"]));
  expect({ origins: [...origins], faults }).toEqual({ origins: [server.url], faults: [] });
  expect((await server.user.muster(["list"]).ended).stdout).toContain(swarm.title);
});

test("`muster run` finishes an example with no server, and the helper starts its commands", async () => {
  const user = customer();
  const example = await user.muster(["run", installed("examples/sequential-first.yaml"), "--json"]).ended;
  expect(example.code, example.stderr).toBe(0);
  expect(JSON.parse(example.stdout)).toMatchObject({ status: "done", counts: { done: 6 } });
  await user.run({ cards: [{ run: "ps -o command= -p $PPID > parent" }] }).ended;
  expect(user.read("parent")).toContain("muster-helper");
  expect(user.read("hosts"), "The watch on the network sees connections.").toContain("127.0.0.1");
});

test("a plan too large to forecast in place is forecast on its thread", async () => {
  const user = customer();
  const plan = user.write("plan.yaml", { cards: cards("c", 1200, { run: "true", estimate: "1m" }) });
  const { code, stdout, stderr } = await user.muster(["plan", plan, "--workers", "4"]).ended;
  expect(code, stderr).toBe(0);
  expect(stdout).toContain("5h");
});

test("`muster init` points to the installed schema, and the schemas accept the examples", async () => {
  const user = customer();
  rmSync(user.home.config);
  const { code, stderr } = await user.muster(["init"]).ended;
  expect(code, stderr).toBe(0);
  const [, link] = /\$schema=(\S+)/.exec(readFileSync(user.home.config, "utf8"));
  expect(fileURLToPath(link)).toBe(installed("dist/schemas/config.json"));
  for (const [name, example] of Object.entries({ plan: "git-swarm.yaml", config: "configs/subscription.yaml" })) {
    const accepts = new Ajv({ strict: false, logger: false }).compile(JSON.parse(read(`dist/schemas/${name}.json`)));
    expect([accepts(parse(read(`examples/${example}`))), accepts({ unheardOf: 1 })]).toEqual([true, false]);
  }
});

test("a typed program drives it through the exported client", async () => {
  const { user, url, token } = await customer().serve();
  symlinkSync(modules, join(user.dir, "node_modules"));
  user.write(
    "main.mts",
    `import { createClient, type Swarm } from "muster-board";
    const muster = createClient(${JSON.stringify({ url, token })});
    const swarm: Swarm = await muster.createSwarm({ plan: { cards: [{ run: "echo packed" }] }, wait: "80s" });
    // @ts-expect-error
    swarm.unheardOf;
    console.log(swarm.cards[0].handoff?.summary);`,
  );
  const node = (...args) => spawnSync(process.execPath, args, { cwd: user.dir, env: user.env, encoding: "utf8" });
  const tsc = join(installation.root, "node_modules/typescript/bin/tsc");
  const compiled = node(tsc, "--strict", "--module", "nodenext", "--skipDefaultLibCheck", "main.mts");
  expect(compiled).toMatchObject({ status: 0, stdout: "" });
  expect(node("main.mjs")).toMatchObject({ stdout: "packed\n", stderr: "" });
});
