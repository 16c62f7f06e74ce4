import { SIZES } from "../board/limits";
import { badInput, messageOf, Refusal } from "../board/refusal";
import { check } from "../config/document/check";
import { parseKeepingNames, plainJson } from "../config/document/json";
import { readSource, type Source } from "../config/document/source";
import { contract, type OperationName } from "../contract";
import { IDEMPOTENCY_HEADER, type Operation, type Place, placeOf } from "../contract/operation";
import { decodeText } from "../system/files";

const PLACES: Partial<Record<Place, string>> = {
  path: "in the path",
  header: `as the header ${IDEMPOTENCY_HEADER}`,
  document: "as the body",
};

/** The parts of a request, unread. */
export interface RawRequest {
  params: Record<string, string>;
  queries: Record<string, string[]>;
  idempotencyKey?: string;
  type?: string;
  body?: Uint8Array<ArrayBuffer>;
}

/** Gathers an operation's input from the path, the query, the headers and the body. A fault in the body gets its line. */
export async function withInput<Output>(
  name: OperationName,
  request: RawRequest,
  act: (input: object) => Promise<Output>,
): Promise<Output> {
  const operation: Operation = contract[name];
  const body = readBody(request, operation);
  const input = {
    ...queryOf(operation, request.queries),
    ...fieldsOf(operation, body?.value),
    ...("idempotencyKey" in operation.input.shape && { idempotencyKey: request.idempotencyKey }),
    ...request.params,
  };
  try {
    return await act(input);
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
function queryOf(operation: Operation, queries: RawRequest["queries"]): Record<string, unknown> {
  const given = Object.entries(queries).map(([name, all]) => {
    const place = name in operation.input.shape && PLACES[placeOf(operation, name)];
    if (place) throw new Refusal("bad_input", `"${name}" is not a query parameter. Give it ${place}.`);
    return [name, all.length > 1 ? all : all[0]];
  });
  return Object.fromEntries(given);
}

function fieldsOf({ document }: Operation, body: unknown): object {
  if (document) return { [document.field]: body ?? {} };
  if (body === undefined || (typeof body === "object" && !Array.isArray(body))) return body ?? {};
  throw new Refusal("bad_input", "The body must be a JSON object.");
}

function readBody({ body, type }: RawRequest, { document }: Operation): Source | undefined {
  if (!body) return undefined;
  try {
    const text = decodeText(body);
    if (!text.trim()) return undefined;
    const plain = plainJson(text, SIZES.jsonDepth);
    if (type?.includes("yaml")) return readSource(text);
    const parse = document && !document.exact ? parseKeepingNames : JSON.parse;
    return { value: parse(plain), locate: (faults) => faults };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const advice = "Send JSON, or YAML with Content-Type: application/yaml.";
    throw new Refusal("bad_input", `The body cannot be read: ${messageOf(error).replace(/\.?$/, ".")} ${advice}`);
  }
}
