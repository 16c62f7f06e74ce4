import type { Context } from "hono";
import { SIZES } from "../board/limits";
import { badInput, messageOf, Refusal } from "../board/refusal";
import { check } from "../config/document/check";
import { parseKeepingNames, plainJson } from "../config/document/json";
import { readSource, type Source } from "../config/document/source";
import { contract, type OperationName } from "../contract";
import { IDEMPOTENCY_HEADER, type Operation, type Place, placeOf } from "../contract/operation";
import type { Call } from "../operations/call";
import { decodeText } from "../system/files";
import { answerDownload } from "./download";
import { perform } from "./perform";

const PLACES: Partial<Record<Place, string>> = {
  path: "in the path",
  header: `as the header ${IDEMPOTENCY_HEADER}`,
  document: "as the body",
};

/** Gathers an operation's input from the path, the query, the headers and the body, and answers with its output. */
export async function answerOperation(name: OperationName, context: Context, call: Call): Promise<Response> {
  const operation: Operation = contract[name];
  const body = operation.method === "GET" ? undefined : await readBody(context, operation);
  const input = {
    ...queryOf(operation, context),
    ...fieldsOf(operation, body?.value),
    ...("idempotencyKey" in operation.input.shape && { idempotencyKey: context.req.header(IDEMPOTENCY_HEADER) }),
    ...context.req.param(),
  };
  try {
    const output = await perform(name, input, call);
    if (output instanceof File) return answerDownload(output, context);
    return output === null ? context.body(null, 204) : context.json(output, operation.creates ? 201 : 200);
  } catch (error) {
    if (!(body && error instanceof Refusal && error.faults.length > 0)) throw error;
    const inQuery = operation.document && check(operation.input, input).faults.length > 0;
    throw inQuery ? error : badInput(body.locate(error.faults));
  }
}

/**
 * Every name goes on to be checked, so that a misspelt `?draft` starts no swarm and a misspelt filter does not list
 * everything. One that travels elsewhere would be overwritten there, and so is refused here.
 */
function queryOf(operation: Operation, context: Context): Record<string, unknown> {
  const given = Object.entries(context.req.queries()).map(([name, all]) => {
    const place = name in operation.input.shape && PLACES[placeOf(operation, name)];
    if (place) throw new Refusal("bad_input", `"${name}" is no query parameter. Give it ${place}.`);
    return [name, all.length > 1 ? all : all[0]];
  });
  return Object.fromEntries(given);
}

function fieldsOf({ document }: Operation, body: unknown): object {
  if (document) return { [document.field]: body ?? {} };
  if (body === undefined || (typeof body === "object" && !Array.isArray(body))) return body ?? {};
  throw new Refusal("bad_input", "The body must be a JSON object.");
}

async function readBody(context: Context, { document }: Operation): Promise<Source | undefined> {
  const bytes = new Uint8Array(await context.req.arrayBuffer());
  try {
    const text = decodeText(bytes);
    if (!text.trim()) return undefined;
    const plain = plainJson(text, SIZES.jsonDepth);
    if (context.req.header("Content-Type")?.includes("yaml")) return readSource(text);
    const parse = document && !document.exact ? parseKeepingNames : JSON.parse;
    return { value: parse(plain), locate: (faults) => faults };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const advice = "Send JSON, or YAML with Content-Type: application/yaml.";
    throw new Refusal("bad_input", `The body cannot be read: ${messageOf(error).replace(/\.?$/, ".")} ${advice}`);
  }
}
