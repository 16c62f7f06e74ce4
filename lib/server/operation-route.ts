import { setImmediate as nextTurn } from "node:timers/promises";
import type { Context } from "hono";
import { contract, type OperationName } from "../contract";
import { IDEMPOTENCY_HEADER, type Operation } from "../contract/operation";
import { isSliceOver } from "../system/slices";
import { answerDownload } from "./download";
import { JsonBytes, jsonPieces } from "./json-pieces";
import { performAnywhere, type ServerCall } from "./perform";
import { type RawRequest, withInput } from "./request-input";
import { hasLargeBody } from "./thread/sizes";

export async function answerOperation(name: OperationName, context: Context, call: ServerCall): Promise<Response> {
  const operation: Operation = contract[name];
  const { req } = context;
  const request: RawRequest = {
    params: { ...req.param() },
    queries: req.queries(),
    idempotencyKey: req.header(IDEMPOTENCY_HEADER),
    type: req.header("Content-Type"),
    body: operation.method === "GET" ? undefined : new Uint8Array(await req.arrayBuffer()),
  };
  const output = await (call.largeWork && call.actor.role !== "run" && hasLargeBody(name, request)
    ? call.largeWork.perform(name, request, call)
    : withInput(name, request, (input) => performAnywhere(name, input, call)));
  if (output instanceof File) return answerDownload(output, context);
  if (output === null) return context.body(null, 204);
  const body = output instanceof JsonBytes ? output.bytes : bodyOf(jsonPieces(output));
  return context.body(body, operation.creates ? 201 : 200, { "Content-Type": "application/json" });
}

/** An answer of more than one piece is written as its reader takes it. */
function bodyOf(pieces: Generator<string, undefined>): string | ReadableStream {
  const [first = "", second] = [pieces.next().value, pieces.next().value];
  if (second === undefined) return first;
  return new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.from(first + second)),
    async pull(stream) {
      if (isSliceOver()) await nextTurn();
      const { value } = pieces.next();
      if (value === undefined) stream.close();
      else stream.enqueue(Buffer.from(value));
    },
  });
}
