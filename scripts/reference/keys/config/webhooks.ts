import { configSchema } from "../../../../lib/board/config";
import { USUAL_URL } from "../../../../lib/board/limits";
import { milliseconds, seconds } from "../../../../lib/board/prose";
import { LONGEST_ASKED_SECONDS, RETRY_SECONDS } from "../../../../lib/board/webhook";
import { QUIET_MS } from "../../../../lib/features/webhooks/need-survey";
import { TIMEOUT_SECONDS } from "../../../../lib/features/webhooks/send";
import { prose } from "../../prose";
import { keySection } from "../section";

const PAUSES = RETRY_SECONDS.map(seconds).join(", ");

const webhook = keySection({
  title: "A webhook",
  intro: prose`
    A webhook needs a \`url\` or a \`urlEnv\`. Muster never writes its address or its secret to the database, an event
    or a log.

    \`\`\`yaml
    webhooks:
      team: { urlEnv: SLACK_WEBHOOK_URL, format: slack, on: [failed, needs_you], boards: [ops] }
      ci: { url: "https://ci.example/muster", secretEnv: CI_WEBHOOK_SECRET }
    \`\`\`

    Messages wait in an outbox in the database, so a crash loses none. A message may arrive twice with the same
    \`webhook-id\`, and one that is retried may arrive after a later one.

    A try succeeds on a 2xx answer within ${seconds(TIMEOUT_SECONDS)}, and redirects are not followed. The pauses
    between tries are ${PAUSES}. A \`Retry-After\` in seconds lengthens a pause, up to
    ${seconds(LONGEST_ASKED_SECONDS)}. After ${RETRY_SECONDS.length + 1} tries, or an answer of 410, the delivery has
    \`failed\`. The background host stays for a message's first three tries, and the next server or host makes the later
    ones.`,
  prefix: "webhooks.*.",
  schema: configSchema.shape.webhooks.unwrap().valueType,
  keys: {
    url: { type: "web address", details: "A user name and password in it are sent as Basic authentication." },
    urlEnv: {},
    secretEnv: {
      details: prose`
        Without it, messages are not signed. Signatures follow the Standard Webhooks scheme. The header
        \`webhook-signature\` is \`v1,\` followed by the base64 HMAC-SHA256 of \`ID.TIMESTAMP.BODY\`. The id and the
        timestamp are the headers \`webhook-id\` and \`webhook-timestamp\`.

        A secret that starts with \`whsec_\` is read as base64, as that scheme's libraries expect. Any other secret is
        used as it is.

        \`\`\`sh
        export CI_WEBHOOK_SECRET="whsec_$(openssl rand -base64 32)"
        \`\`\``,
    },
    format: {
      details: prose`
        Use \`slack\` for an incoming webhook, and \`ntfy\` for a topic. A message is a sentence and a link. It may
        quote a title, and the opening of a question or an error. The link starts with \`publicUrl\`, or else with the
        server's address. A background host's links start with \`${USUAL_URL}\`.

        \`\`\`json
        {
          "type": "swarm.done",
          "timestamp": "2030-01-01T02:41:07.000Z",
          "data": {
            "title": "Audit a branch",
            "text": "The swarm \\"Audit a branch\\" is done: 2 done.",
            "link": "https://board.example/swarm?id=k7mw2xq9bfd",
            "board": "default",
            "swarmId": "k7mw2xq9bfd",
            "cardId": null
          }
        }
        \`\`\``,
    },
    on: {
      details: prose`
        | A message's \`type\` | It is sent when |
        | - | - |
        | \`swarm.done\`, \`swarm.failed\`, \`swarm.cancelled\` | A swarm settles that way, and again if it is revived and settles again. |
        | \`swarm.needs_you\` | A flag, failed rehearsal, gate, question, review, conflict, budget, resting profile or pull request needs a person. |
        | \`card.done\`, \`card.failed\`, \`card.cancelled\`, \`card.needs_you\` | The same happens to a loose card. |
        | \`schedule.failed\` | A schedule cannot start its plan, unless its last firing failed in the same way. It counts as \`failed\`. |
        | \`webhook.test\` | You ask for a test. |

        Each need is announced once. A swarm's first need goes out at once. Further needs are gathered into one message
        for ${milliseconds(QUIET_MS)}, or until the swarm settles. A flag that holds the merge is announced when its
        card is done, and a rehearsal is announced each time that it fails. The trials of an experiment are not
        announced.`,
    },
    boards: {},
  },
});

const github = keySection({
  title: "GitHub Enterprise",
  prefix: "github.",
  schema: configSchema.shape.github.unwrap(),
  keys: { url: { details: "For GitHub Enterprise Server, it has the form `https://github.example/api/v3`." } },
});

export const webhookSections = [webhook, github];
