import { execFile } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Validator } from "@seriousme/openapi-schema-validator";
import openapiTS, { astToString } from "openapi-typescript";
import { expect, test } from "vitest";
import { operationNames } from "../../lib/contract";
import { installation } from "../../lib/system/installation";
import { builds } from "../../scripts/support/builds.js";
import { tempDir } from "../support/temp";
import { boardWithTokens } from "../support/tokens";

const read = (board, path) => fetch(board.server.url + path);

/** An empty project of someone who uses Muster. */
function newProject() {
  const dir = tempDir();
  mkdirSync(join(dir, "node_modules"));
  return dir;
}

/** Compiles a program strictly, with the declarations that it imports, and runs it with an agent's token. */
async function compileAndRun(dir, board, source) {
  const { token } = await board.as("agent");
  const connection = `const url = "${board.server.url}", token = "${token}";`;
  writeFileSync(join(dir, "main.mts"), `${connection}\n${source}`);
  const node = (...args) =>
    promisify(execFile)(process.execPath, args, { cwd: dir }).catch(({ stdout, stderr }) =>
      expect.fail(stdout + stderr),
    );
  const tsc = join(installation.root, "node_modules/typescript/bin/tsc");
  await node(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck", "main.mts");
  return JSON.parse((await node("main.mjs")).stdout);
}

test("the OpenAPI document is valid, and has every operation and no schema that nothing uses", async () => {
  const text = await (await read(await boardWithTokens(), "/api/openapi.json")).text();
  expect(await new Validator().validate(JSON.parse(text))).toEqual({ valid: true });

  const { paths, components } = JSON.parse(text);
  const described = Object.values(paths).flatMap((methods) => Object.values(methods).map((one) => one.operationId));
  expect(described.sort()).toEqual([...operationNames, "streamEvents"].sort());
  const references = new Set([...text.matchAll(/"\$ref":"([^"]+)"/g)].map(([, reference]) => reference));
  expect(references).toEqual(new Set(Object.keys(components.schemas).map((name) => `#/components/schemas/${name}`)));
});

test("the reference page needs no token, has every operation, and links only to what this server has", async () => {
  const page = await (await read(await boardWithTokens(), "/api/docs")).text();
  const ids = [...page.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  expect(ids).toEqual(expect.arrayContaining(operationNames));
  const links = new Set([...page.matchAll(/ (?:href|src)="([^"]+)"/g)].map(([, link]) => link));
  expect(links).toEqual(new Set([...ids.map((id) => `#${id}`), "/", "/icon.svg", "/api/openapi.json"]));
  expect(page).not.toMatch(/<script|\[object|undefined|>\s*false\s*</);
});

test("a client generated from the document creates cards and receives their results", async () => {
  const board = await boardWithTokens();
  const dir = newProject();
  symlinkSync(join(installation.root, "node_modules/openapi-fetch"), join(dir, "node_modules/openapi-fetch"));
  const document = await (await read(board, "/api/openapi.json")).json();
  writeFileSync(join(dir, "api.d.mts"), astToString(await openapiTS(document)));
  const program = `
    import createClient from "openapi-fetch";
    import type { paths } from "./api.mjs";
    const api = createClient<paths>({ baseUrl: url, headers: { Authorization: "Bearer " + token } });
    const swarm = await api.POST("/api/swarms", {
      params: { query: { wait: 80 }, header: { "Idempotency-Key": "once" } },
      body: { profile: "echo", cards: [{ key: "a", prompt: "One." }, { key: "b", prompt: "Two.", after: ["a"] }] },
    });
    const loose = await api.POST("/api/cards", { body: { key: "c", prompt: "Three.", profile: "echo" } });
    await api.GET("/api/cards/{id}", { params: { path: { id: loose.data!.id }, query: { wait: "80s" } } });
    const listed = await api.GET("/api/cards", { params: { query: { status: ["done", "failed"] } } });
    const refused = await api.POST("/api/cards", { body: { run: "true" } });
    const summaries = listed.data?.cards.map((card) => card.handoff?.summary);
    console.log(JSON.stringify([swarm.data?.status, summaries, refused.error?.status]));`;
  expect(await compileAndRun(dir, board, program)).toEqual(["done", ["a is done", "b is done", "c is done"], 403]);
});

test("the package's own client works, and is typed, with no other package beside it", async () => {
  await builds.client();
  const dir = newProject();
  for (const path of ["package.json", "dist/client"]) {
    cpSync(join(installation.root, path), join(dir, "node_modules/muster-board", path), { recursive: true });
  }
  const program = `
    import { createClient, type Plan, Refusal, type Swarm } from "muster-board";
    const muster = createClient({ url, token });
    const plan: Plan = { cards: [{ key: "a", prompt: "One.", profile: "echo" }] };
    const swarm: Swarm = await muster.createSwarm({ plan, wait: "80s", idempotencyKey: "once" });
    let first = "";
    for await (const message of muster.stream({ swarm: swarm.id, after: 0 })) {
      if (message.kind === "event" && (first = message.event.type)) break;
    }
    // @ts-expect-error
    const refusal: unknown = await muster.createSwarm({ plan: { cardz: [] } }).catch((error) => error);
    const { actor } = await muster.getMe();
    const code = refusal instanceof Refusal && refusal.code;
    console.log(JSON.stringify([swarm.cards[0].handoff?.summary, first, code, actor.role]));`;
  const results = await compileAndRun(dir, await boardWithTokens(), program);
  expect(results).toEqual(["a is done", "swarm.created", "bad_input", "agent"]);
});
