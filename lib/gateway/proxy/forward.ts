import { type Exchange, type Performed, ProviderError, type Target } from "../exchange";
import { type Body, fieldsOf, outputAskedIn } from "../request-body";
import type { Reply } from "./reply";
import { bodyFor, headersFor } from "./rewrite";
import type { Route } from "./routes";
import { Tally } from "./tally";

interface ProgramRequest {
  route: Route;
  headers: Headers;
  body: Body;
}

type Receiver = Pick<Reply, "begun" | "pass"> & { abandoned?: AbortSignal };

/** A picture costs about this many characters' worth of tokens, however long its base64 is. */
const ATTACHMENT_CHARACTERS = 5000;
const ATTACHMENT = /^(data:[\w/+.-]+;base64,)?[\w+/=]+$/;
const TEXT_FIELDS = /^(text|content|output|instructions|system)$/;

/** A program's request as the gateway sends it. Its value says whether the answer arrived whole. */
export function exchangeOf(request: ProgramRequest, reply: Receiver): Exchange<boolean> {
  const { body } = request;
  const bytes = sizeOf(body);
  return {
    bytes: () => bytes,
    text: () => textIn(body),
    maxOutput: outputAskedIn(body),
    needsTools: Array.isArray(body.tools) && body.tools.length > 0,
    signal: reply.abandoned,
    isCommitted: () => reply.begun,
    perform: (target) => forward(request, target, reply),
  };
}

export function sizeOf(body: Body): number {
  const isAttachment = (value: unknown) =>
    typeof value === "string" && value.length > ATTACHMENT_CHARACTERS && ATTACHMENT.test(value);
  return Buffer.byteLength(
    JSON.stringify(body, (_, value) => (isAttachment(value) ? value.slice(0, ATTACHMENT_CHARACTERS) : value)),
  );
}

function textIn(value: unknown, field = ""): string {
  if (typeof value === "string") return TEXT_FIELDS.test(field) ? value : "";
  const fields = fieldsOf(value);
  if (fields.type === "reasoning") return "";
  return Object.entries(fields)
    .map(([name, inner]) => textIn(inner, name))
    .join(" ");
}

async function forward(request: ProgramRequest, target: Target, reply: Receiver): Promise<Performed<boolean>> {
  const { route, headers, body } = request;
  const { choice, apiKey, signal, heard } = target;
  const response = await target.fetch(choice.url + route.path(choice.model), {
    method: "POST",
    headers: headersFor(route.api, headers, apiKey),
    body: JSON.stringify(bodyFor(body, target)),
    signal,
  });
  if (!response.ok) throw await ProviderError.of(response);

  const tally = new Tally(route.api, /event-stream/.test(response.headers.get("content-type") ?? ""), heard);
  let whole = true;
  try {
    for await (const piece of response.body ?? []) {
      heard("");
      tally.add(piece);
      reply.pass(piece);
    }
    tally.end();
  } catch (error) {
    // An error would have the gateway try again, which only the program can do once it has part of an answer.
    if (!reply.begun) throw error;
    whole = false;
  }
  return { value: whole, tokens: whole ? tally.tokens : undefined, expectsMore: tally.callsTools };
}
