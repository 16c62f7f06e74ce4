import { type Exchange, type Performed, ProviderError, type Target } from "../exchange";
import type { Reply } from "./reply";
import { type Body, bodyFor, headersFor, outputAskedIn } from "./rewrite";
import type { Route } from "./routes";
import { Tally } from "./tally";

interface ProgramRequest {
  route: Route;
  headers: Headers;
  body: Body;
}

/** A picture costs about this many characters' worth of tokens, however long its base64 is. */
const ATTACHMENT_CHARACTERS = 5000;
const ATTACHMENT = /^(data:[\w/+.-]+;base64,)?[\w+/=]+$/;

/** A program's request as the gateway sends it. Its value says whether the answer arrived whole. */
export function exchangeOf(request: ProgramRequest, reply: Reply): Exchange<boolean> {
  return {
    characters: sizeOf(request.body),
    maxOutput: outputAskedIn(request.body),
    signal: reply.abandoned,
    perform: (target) => forward(request, target, reply),
  };
}

export function sizeOf(body: Body): number {
  const isAttachment = (value: unknown) =>
    typeof value === "string" && value.length > ATTACHMENT_CHARACTERS && ATTACHMENT.test(value);
  return JSON.stringify(body, (_, value) => (isAttachment(value) ? value.slice(0, ATTACHMENT_CHARACTERS) : value))
    .length;
}

async function forward(request: ProgramRequest, target: Target, reply: Reply): Promise<Performed<boolean>> {
  const { route, headers, body } = request;
  const { choice, apiKey, signal } = target;
  const response = await target.fetch(choice.url + route.path(choice.model), {
    method: "POST",
    headers: headersFor(route.api, headers, apiKey),
    body: JSON.stringify(bodyFor(body, target)),
    signal,
  });
  if (!response.ok)
    throw new ProviderError(response.status, Object.fromEntries(response.headers), await response.text());

  const tally = new Tally(route.api, /event-stream/.test(response.headers.get("content-type") ?? ""));
  let whole = true;
  try {
    for await (const piece of response.body ?? []) {
      target.heard(tally.add(piece));
      reply.pass(piece);
    }
  } catch (error) {
    // An error would have the gateway try again, which only the program can do once it has part of an answer.
    if (!reply.begun) throw error;
    whole = false;
  }
  target.heard(tally.end());
  return { value: whole, tokens: tally.tokens, expectsMore: tally.callsTools };
}
