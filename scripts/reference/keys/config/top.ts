import { configSchema } from "../../../../lib/board/config";
import { BOUNDS } from "../../../../lib/board/limits";
import { prose } from "../../prose";
import { keySection } from "../section";

export const topSection = keySection({
  title: "The top level",
  schema: configSchema,
  keys: {
    profiles: {
      details: prose`
        Each profile takes [the keys of a profile](#every-profile). A card's setting comes from the card itself, or else
        its profile, or else \`defaults\`, or else the built-in value. Each run records its settings and where each came
        from.

        A swarm **freezes** its profiles, named checks and delegation settings when it starts, so that an edit cannot
        change work that is under way. Limits, endpoints, MCP servers, keys and a proxy's password are never frozen. A
        swarm takes up later edits in these ways:

        - \`muster adopt-config\` takes up all of them, for the runs that start afterwards.
        - When the owner retries cards, their profiles, delegates and named checks are taken up for every card of the
          swarm that uses them.
        - Waking a profile takes up that profile.
        - The owner can give a card a profile that is newer than its swarm.

        Muster refuses to take up an edit if an agent would then begin to write straight into your checkout, unless the
        plan asked for \`workspace: dir\`.

        When ${BOUNDS.failuresAlike} cards of an agent's profile fail in a row with the same error, ignoring ids and
        numbers, the profile **rests**. Its other cards stay queued, and it appears in Needs you. Mend the cause, and
        then run \`muster wake\` or retry one of its cards. An agent's retry wakes no profile.`,
    },
    defaults: {
      details:
        "It takes the keys of a profile, except those that are marked below. An agent program does not inherit `model`, `fallback` or `tools`, because it has models and tools of its own.",
    },
    endpoints: { details: "Each takes [the keys of an endpoint](#an-endpoint). A name cannot contain a slash." },
    mcpServers: { details: "Each takes [the keys of an MCP server](#an-mcp-server)." },
    checks: {
      details:
        "An agent can ask only for a check that has a name here or in the project file. It can never give a command.",
    },
    delegation: { details: "See [Delegation settings](#delegation-settings)." },
    sandbox: {
      details: prose`
        The value is \`true\`, \`false\` or a mapping of [sandbox terms](#sandbox-terms). Any value except \`false\`
        turns the sandbox on, even for a plan of commands.

        Only the owner sets it. The first of these that has a setting counts: the card, its parent card, the plan, the
        profile, and this key. This key also applies to swarms that are under way, so after an edit a retry is enough.

        With no setting, Muster confines the built-in agent's shell and agent programs. It also confines the checks,
        \`setup\` and commands of a swarm in which an agent can write, or that has a \`holdout\`. See [How the sandbox
        works](#how-the-sandbox-works).`,
    },
    limits: { details: "See [Limits on the server](#limits-on-the-server)." },
    retention: { details: "See [Retention ages](#retention-ages)." },
    webhooks: { details: "Each takes [the keys of a webhook](#a-webhook)." },
    temporal: { details: "See [Other machines](#other-machines)." },
    github: { details: "Its one key is [`url`](#githuburl). A home works with one GitHub." },
    publicUrl: {
      details: prose`
        The server accepts this address as a \`Host\` and an \`Origin\`, and makes its cookie \`Secure\` behind it. The
        address must have a host name to itself, with no path. \`muster serve --host 0.0.0.0\` is refused without it.`,
    },
  },
});
