import { OWNERS_CARD_KEYS } from "../../../lib/board/card-keys";
import { BOUNDS, DEFAULTS, SIZES, USUAL_URL } from "../../../lib/board/limits";
import { bytes, figure, names, seconds } from "../../../lib/board/prose";
import type { RefusalCode } from "../../../lib/board/refusal";
import { HTTP_MEANINGS } from "../../../lib/contract/problem";
import { PROXY_PATH } from "../../../lib/gateway/proxy/routes";
import { SHORTEST_PREFIX } from "../../../lib/operations/ids";
import { OWNERS_PLAN_KEYS } from "../../../lib/operations/owner-only";
import { fieldTable } from "../fields";
import { type Block, code, codeList, fenced, heading, linkTo, table } from "../markdown";
import { passages, ROUTES } from "../prose";
import { objectHeading } from "../type-words";
import { COMMON } from "./common";

const CAUSES: Record<RefusalCode, string> = {
  bad_input: "The input has a fault. An unknown query parameter is one.",
  unauthenticated: "There is no valid token.",
  forbidden: "The token may not do this, or the `Host` or the `Origin` is foreign.",
  not_found: "There is no such id or route.",
  wrong_state: "The card, phase or swarm is in the wrong state, or has changed since you read it.",
  too_large: "The request is over a [limit on size](limits.md).",
  too_many: "The token is over its rate. `Retry-After` says how long to wait.",
};

const SECTIONS: Record<string, Block> = {
  Requests: [
    fenced(
      "sh",
      `curl -H "Authorization: Bearer $(cat ~/.muster/token)" -H 'Content-Type: application/yaml' \\\n  --data-binary 'cards: [{ run: echo hello }]' '${USUAL_URL}/api/swarms?wait=60'`,
    ),
    `A GET takes its fields in the query, and a POST takes them in its body unless the route says otherwise. A body is JSON, or YAML with \`Content-Type: application/yaml\`, of up to ${bytes(SIZES.requestBytes)}. In answers, times are milliseconds since 1970 and durations are seconds.`,
    `Routes take ids, and never keys. The first ${SHORTEST_PREFIX} or more characters of an id are enough. If several ids start with them, you get 400 and a list of those ids.`,
  ],
  Access: passages(
    [
      "Send a token as `Authorization: Bearer TOKEN`. The owner's is the file `token` in the home, and `muster token create` makes others. A browser gets a cookie by opening any page with `?token=TOKEN`, and `POST /sign-out` removes it. Only `/api/health`, `/api/docs`, `/api/openapi.json`, `/api/schemas/NAME.json`, `/sign-out` and the web app's static files need no token.",
      "Whatever its token, a request gets 403 if its `Host` is not a loopback name, or its `Origin` is another site or port. To reach Muster from elsewhere, put a TLS proxy in front of it, and give the proxy's address as the config's `publicUrl`.",
      "Each route below lists the roles that may call it.",
      names("Role", "Further limits", {
        owner: "There are none.",
        agent: `It changes only the swarms and loose cards that it created, and reads transcripts, briefings and live activity only of those. In a plan, it gets 403 for ${codeList(["dir", ...OWNERS_PLAN_KEYS, "workspace: dir", "delegation: { sequential: false }"])}. On a card, it gets 403 for ${codeList(OWNERS_CARD_KEYS)}, for a \`check\` that is not a named one, for \`rounds\` above ${DEFAULTS.rounds}, and for \`attempts\`, \`timeout\` or \`budget\` above the profile's.`,
        reviewer: "It may resume only a swarm that it paused.",
        worker: "It reads only the runs that it claims.",
        run: "This is the token that each run is given. It reaches only its own card, that card's inputs and its children. It works while the run is live, and afterwards only to repeat the run's result.",
      }),
      "A token that is narrowed to some boards or profiles does not see the others in lists, needs or events, and gets 403 if it asks for one by id.",
      `Each token but the home's own may make ${figure(DEFAULTS.requestsPerMinute)} requests in a minute, unless the config's \`limits.requestsPerMinute\` says otherwise.`,
      `The server also has the [MCP tools](mcp-tools.md) at \`/mcp\`, and takes agent programs' model requests under \`${PROXY_PATH}\`.`,
    ],
    ROUTES,
  ),
  "Common fields": [
    "These mean the same on every route that takes them.",
    fieldTable(COMMON, ROUTES),
    `A \`wait\` lasts ${seconds(BOUNDS.waitSeconds)} at most. The answer is the same whether the work settled or the time ran out, so check its \`status\`.`,
    "`Idempotency-Key` is a header, and counts only for the token that sent it. The same key with another body gets 409.",
  ],
  Paging: [
    "A list answers with `next`. Pass that as `cursor` until it is null. Whatever is created meanwhile does not shift a page. A filter that takes several values, such as `status`, takes them with commas between.",
    fenced(
      "sh",
      'curl -H "Authorization: Bearer $MUSTER_TOKEN" "$MUSTER_URL/api/cards?status=failed,blocked&limit=50"',
    ),
  ],
  Errors: [
    `An error is a ${linkTo(objectHeading("Problem"), "Problem")}, whose \`detail\` gives a person the cause and the fix. For bad input, \`faults\` lists each fault with its \`path\`, and with its \`line\` if the body was YAML. A refused request changes nothing.`,
    table(
      ["Status", "The client's `code`", "Cause"],
      [
        ...Object.entries(HTTP_MEANINGS).map(([name, { status }]) => [
          `${status}`,
          code(name),
          CAUSES[name as RefusalCode],
        ]),
        ["500", "", "Muster met an error of its own, which is in its log."],
        ["503", "", "The disk is full, or the database is locked or damaged."],
      ],
    ),
  ],
  "The typed client": [
    "The package exports the client that the web app and the command line use. It has a method for each route, with the name of the route's heading, and needs no other package.",
    fenced(
      "ts",
      `import { createClient } from "muster-board";

const muster = createClient({ url: "${USUAL_URL}", token: process.env.MUSTER_TOKEN });
const swarm = await muster.createSwarm({
  plan: { profile: "researcher", cards: [{ prompt: "Compare the Postgres queues." }] },
  wait: "10m",
});
console.log(swarm.status, swarm.cards[0]?.handoff?.summary);`,
    ),
    "A method takes the header `Idempotency-Key` as `idempotencyKey`. A refused request throws a `Refusal` with a `code` and `faults`, and a server that does not answer throws `Unreachable`. `muster.stream({ swarm, after })` yields the messages of the event stream. For another language, generate a client from `/api/openapi.json`.",
  ],
};

export const CONVENTIONS = Object.keys(SECTIONS);

export function conventions(): Block {
  return [heading(2, "Conventions"), Object.entries(SECTIONS).map(([title, body]) => [heading(3, title), body])];
}
