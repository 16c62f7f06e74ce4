// Installs llama.cpp and Ollama, gets a small open chat model, and runs swarms on it through each.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chatModels } from "./support/chat-model.js";
import { root, succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";
import { CACHE, installModelServers, startOllama } from "./support/model-servers.js";
import { provideSandbox } from "./support/system-package.js";

/** It only chats, and is quick. It keeps its own chat template, which has no tools. */
const PLAIN = "HuggingFaceTB/SmolLM2-135M-Instruct";
/** The first that can be had is given a chat template with tools. */
const TOOLED = [process.env.MUSTER_TEST_MODEL ?? "Qwen/Qwen3-0.6B", "HuggingFaceTB/SmolLM2-1.7B-Instruct", PLAIN];

installPackages();
provideSandbox();
const programs = installModelServers();
const server = await startOllama();
try {
  const template = readFileSync(join(root, "test/models/tools.gotmpl"), "utf8");
  const plain = await importModel("plain", [PLAIN], "");
  const tooled = await importModel("tooled", TOOLED, `TEMPLATE """${template}"""`);
  process.env.MODEL_WEIGHTS = JSON.stringify({ plain, tooled });
} finally {
  await server.stop();
}
const args = ["run", "--config", "test/models/vitest.config.ts", ...process.argv.slice(2)];
process.exitCode = succeeds("vitest", args) ? 0 : 1;

/** Ollama converts a model to GGUF, and llama.cpp can load the same file. Returns its path. */
async function importModel(alias, candidates, settings) {
  for await (const { name, dir } of chatModels(candidates, CACHE)) {
    const base = name.split("/").at(-1).toLowerCase();
    const isConverted = ollama("show", base).status === 0;
    if (!isConverted && !create(base, `FROM ${JSON.stringify(dir)}`, "--quantize", "q8_0")) continue;
    if (!create(alias, `FROM ${base}\n${settings}`)) continue;
    console.log(`The ${alias} model is ${name}.`);
    return /^FROM (.+)$/m.exec(ollama("show", alias, "--modelfile").stdout)?.[1];
  }
  throw new Error(`None of these models could be had: ${candidates.join(", ")}.`);
}

function create(name, modelfile, ...options) {
  const file = join(CACHE, "Modelfile");
  writeFileSync(file, modelfile);
  const { status, stderr } = ollama("create", name, "--file", file, ...options);
  if (status !== 0) console.log(`Ollama cannot import it: ${stderr.trim().split("\n").at(-1)}`);
  return status === 0;
}

function ollama(...args) {
  return spawnSync(programs.ollama, args, { env: server.env, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
}
