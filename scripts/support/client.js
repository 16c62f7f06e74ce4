// Builds the typed client that the package exports. Its types are made from the OpenAPI document, since those in the
// source are inferred by zod, which the package's users do not get.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import openapiTS, { astToString } from "openapi-typescript";
import { root } from "./commands.js";

const BUNDLE = { absWorkingDir: root, bundle: true, format: "esm", target: "es2022", logLevel: "warning" };

export async function buildClient(dir) {
  await build({ ...BUNDLE, entryPoints: ["lib/contract/package.ts"], outfile: join(dir, "index.js") });
  writeFileSync(join(root, dir, "index.d.ts"), await declare(await loadDocument()));
}

async function loadDocument() {
  const { outputFiles } = await build({ ...BUNDLE, entryPoints: ["lib/server/openapi.ts"], write: false });
  const source = Buffer.from(outputFiles[0].contents).toString("base64");
  return (await import(`data:text/javascript;base64,${source}`)).openApiDocument();
}

async function declare({ openapi, info, paths, components }) {
  const schemas = { ...components.schemas };
  const methods = [];
  for (const operation of Object.values(paths).flatMap(Object.values)) {
    const { operationId: name, summary } = operation;
    if (name === "streamEvents") continue;
    const type = name.replace(/^./, (letter) => letter.toUpperCase());
    const input = inputOf(operation);
    const isFile = operation.responses[200]?.content["application/octet-stream"];
    Object.assign(schemas, { [`${type}Input`]: input }, !isFile && { [`${type}Output`]: outputOf(operation) });
    const parameters = `input${input.required.length > 0 ? "" : "?"}: ${type}Input, signal?: AbortSignal`;
    methods.push(`  /** ${summary} */\n  ${name}(${parameters}): Promise<${isFile ? "Blob" : `${type}Output`}>;`);
  }
  const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
  const types = astToString(await openapiTS({ openapi, info, components: { schemas } }, options));
  return `${clientTypes(methods.join("\n"))}\n${types}`;
}

/** The client takes one object, wherever in the request each of its fields travels. */
function inputOf({ parameters, requestBody, "x-document": document }) {
  const body = requestBody?.content["application/json"].schema ?? {};
  const fields = document
    ? { properties: { [document]: { anyOf: [body, { type: "string" }] } }, required: [document] }
    : body;
  const input = { type: "object", properties: { ...fields.properties }, required: [...(fields.required ?? [])] };
  for (const { name, in: place, schema, description, required } of parameters) {
    input.properties[place === "header" ? "idempotencyKey" : name] = { ...schema, description };
    if (required) input.required.push(name);
  }
  return input;
}

function outputOf({ responses }) {
  const answers = Object.entries(responses).filter(([status]) => status !== "default");
  return { anyOf: answers.map(([, { content }]) => content?.["application/json"].schema ?? { type: "null" }) };
}

function clientTypes(methods) {
  return `export declare function createClient(options: { url: string; token?: string }): Client;

/** One method for each operation. A plan or a card may be given as an object, or as YAML text. */
export interface Client {
${methods}
  /** Follow new events, or all those after \`after\`. Ends when the server closes the stream. */
  stream(filter?: { after?: number; swarm?: string }, signal?: AbortSignal): AsyncGenerator<StreamMessage>;
}

export type StreamMessage =
  | { kind: "event"; event: Event }
  | { kind: "activity"; activity: Activity }
  | { kind: "status"; status: Status };

/** Muster said no, and changed nothing. The message names the cause and the fix. */
export declare class Refusal extends Error {
  readonly code: "bad_input" | "unauthenticated" | "forbidden" | "not_found" | "wrong_state" | "too_large";
  readonly faults: NonNullable<Problem["faults"]>;
}

/** The server did not answer, or stopped answering. The request may or may not have been carried out. */
export declare class Unreachable extends Error {}
`;
}
