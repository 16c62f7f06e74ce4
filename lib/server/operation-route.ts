import { setImmediate as nextTurn } from "node:timers/promises";
import type { Context } from "hono";
import { MEGABYTE } from "../board/limits";
import { contract, type OperationName } from "../contract";
import { IDEMPOTENCY_HEADER, type Operation } from "../contract/operation";
import { isSliceOver } from "../system/slices";
import { answerDownload } from "./download";
import { jsonPieces } from "./json-pieces";
import { performAnywhere, type ServerCall } from "./perform";
import { type RawRequest, withInput } from "./request-input";
import { hasLargeBody } from "./thread/sizes";
import { ThreadOutput } from "./thread/thread-output";

export async function answerOperation(name: OperationName, context: Context, call: ServerCall): Promise<Response> {
  const operation: Operation = contract[name];
  const { req } = context;
  const request: RawRequest = {
    params: { ...req.param() },
    queries: req.queries(),
    idempotencyKey: req.header(IDEMPOTENCY_HEADER),
    type: req.header("Content-Type"),
    body: operation.method === "GET" ? undefined : await bodyOf(context),
  };
  const output = await (call.largeWork && call.actor.role !== "run" && hasLargeBody(name, request)
    ? call.largeWork.perform(name, request, call)
    : withInput(name, request, (input) => performAnywhere(name, input, call)));
  if (output instanceof File) return answerDownload(output, context);
  if (output === null) return context.body(null, 204);
  if (output instanceof ThreadOutput && output.fileName !== undefined) {
    const stream = () => streamOf([], output.pieces());
    return answerDownload({ name: output.fileName, size: output.bytes.length, stream }, context);
  }
  const body = output instanceof ThreadOutput ? streamOf([], output.pieces()) : jsonOf(output);
  return context.body(body, operation.creates ? 201 : 200, { "Content-Type": "application/json" });
}

/** A large body is copied as it arrives, since joining its parts at the end would be one long step. */
async function bodyOf({ req }: Context): Promise<Uint8Array<ArrayBuffer>> {
  const length = Number(req.header("Content-Length"));
  if (!(length > MEGABYTE && req.raw.body)) return new Uint8Array(await req.arrayBuffer());
  const bytes = new Uint8Array(length);
  let filled = 0;
  await req.raw.body.pipeTo(
    new WritableStream({
      write(part) {
        bytes.set(part, filled);
        filled += part.length;
      },
    }),
  );
  return bytes;
}

function jsonOf(output: unknown): string | ReadableStream {
  const pieces = jsonPieces(output);
  const [first = "", second] = [pieces.next().value, pieces.next().value];
  return second === undefined ? first : streamOf([first, second], pieces);
}

/** It is written as its reader takes it, a slice at a time. */
function streamOf<Piece extends string | Uint8Array>(
  taken: Piece[],
  rest: Generator<Piece, undefined>,
): ReadableStream {
  return new ReadableStream({
    async pull(stream) {
      if (isSliceOver()) await nextTurn();
      const piece = taken.shift() ?? rest.next().value;
      if (piece === undefined) stream.close();
      else stream.enqueue(typeof piece === "string" ? Buffer.from(piece) : piece);
    },
  });
}
