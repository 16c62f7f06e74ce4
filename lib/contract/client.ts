import { createParser, type EventSourceMessage } from "eventsource-parser";
import { contract, type InputOf, type OperationName, type OutputOf, operationNames } from "./index";
import { FILE, IDEMPOTENCY_HEADER, type Operation, placeOf } from "./operation";
import { fromProblem, problemSchema } from "./problem";
import { EVENTS_PATH, type StreamFilter, type StreamMessage } from "./stream";

interface ClientOptions {
  /** The server's origin. Empty in a browser, which also has a cookie in place of the token. */
  url: string;
  token?: string;
  /** In place of the global one, which in Node gives up on an answer after five minutes. */
  fetch?(address: string, request: Sending): Promise<Pick<Response, "ok" | "status" | "json" | "blob" | "body">>;
}

interface Sending {
  method?: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/** The server did not answer, or stopped answering. The request may or may not have been carried out. */
export class Unreachable extends Error {}

/** One method for each operation. A request that the server turns down throws a `Refusal`. */
export type Client = {
  [Name in OperationName]: (input: InputOf<Name>, signal?: AbortSignal) => Promise<OutputOf<Name>>;
} & {
  /** Ends when the server closes the stream. */
  stream(filter: StreamFilter, signal?: AbortSignal): AsyncGenerator<StreamMessage>;
};

export function createClient(options: ClientOptions): Client {
  const methods = operationNames.map((name) => [
    name,
    (input = {}, signal?: AbortSignal) => call(options, contract[name], input, signal),
  ]);
  return {
    ...Object.fromEntries(methods),
    stream: (filter = {}, signal?: AbortSignal) => stream(options, filter, signal),
  };
}

async function call(options: ClientOptions, operation: Operation, input: object, signal?: AbortSignal) {
  let { path } = operation;
  let document: unknown;
  const query = new URLSearchParams();
  const headers: Record<string, string> = {};
  const fields: Record<string, unknown> = {};
  for (const [field, value] of Object.entries(input)) {
    if (value === undefined) continue;
    const place = placeOf(operation, field);
    if (place === "path") path = path.replace(`:${field}`, encodeURIComponent(value));
    else if (place === "query") for (const each of [value].flat()) query.append(field, String(each));
    else if (place === "header") headers[IDEMPOTENCY_HEADER] = value;
    else if (place === "document") document = value;
    else fields[field] = value;
  }
  // A document given as text is sent as written, so that its faults come back with their lines.
  const written = typeof document === "string" ? document : undefined;
  headers["Content-Type"] = written === undefined ? "application/json" : "application/yaml";
  const body = operation.method === "GET" ? undefined : (written ?? JSON.stringify(document ?? fields));
  const response = await send(options, path, query, { method: operation.method, headers, body, signal });
  if (response.status === 204) return null;
  return (operation.output === FILE ? response.blob() : response.json()).catch((error) =>
    rethrow(error, options, signal),
  );
}

async function* stream(options: ClientOptions, filter: StreamFilter, signal?: AbortSignal) {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  const response = await send(options, EVENTS_PATH, new URLSearchParams(given), { signal });
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const received: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => received.push(message) });
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      parser.feed(chunk.value);
      for (const { event: kind = "event", data } of received.splice(0)) {
        yield { kind, [kind]: JSON.parse(data) } as StreamMessage;
      }
    }
  } catch (error) {
    rethrow(error, options, signal);
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function send(options: ClientOptions, path: string, query: URLSearchParams, init: Partial<Sending>) {
  const headers = { ...init.headers, ...(options.token && { Authorization: `Bearer ${options.token}` }) };
  const address = `${options.url.replace(/\/$/, "")}${path}${query.size > 0 ? `?${query}` : ""}`;
  const response = await (options.fetch ?? fetch)(address, { ...init, headers }).catch((error) =>
    rethrow(error, options, init.signal),
  );
  if (response.ok) return response;
  const problem = problemSchema.safeParse(await response.json().catch(() => null));
  if (problem.success) throw fromProblem(problem.data);
  throw new Unreachable(`${options.url || "The server"} answered ${response.status}, and not as Muster does.`);
}

function rethrow(cause: unknown, { url }: ClientOptions, signal?: AbortSignal | null): never {
  if (signal?.aborted) throw cause;
  throw new Unreachable(`Muster does not answer${url && ` at ${url}`}.`, { cause });
}
