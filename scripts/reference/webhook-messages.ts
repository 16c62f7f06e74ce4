import { USUAL_URL } from "../../lib/board/limits";
import { milliseconds, seconds, terms } from "../../lib/board/prose";
import { LONGEST_ASKED_SECONDS, type Notice, newDelivery, RETRY_SECONDS } from "../../lib/board/webhook";
import { list } from "../../lib/board/words";
import { FORMATS } from "../../lib/features/webhooks/formats";
import { QUIET_MS } from "../../lib/features/webhooks/need-survey";
import { TIMEOUT_SECONDS } from "../../lib/features/webhooks/send";
import { type Block, fenced, heading } from "./markdown";
import { prose } from "./prose";

export const WEBHOOKS = "Webhook messages";

const NOTICE: Notice = {
  about: "swarm",
  occasion: "done",
  title: "Audit a branch",
  text: 'The swarm "Audit a branch" is done: 2 done.',
  path: "/swarm?id=k7mw2xq9bfd",
  board: "default",
  swarmId: "k7mw2xq9bfd",
  cardId: null,
};

export function webhookMessages(): Block {
  const delivery = newDelivery("", "", NOTICE, Date.UTC(2030, 0, 1, 2, 41, 7));
  const { body } = FORMATS.json(delivery, `https://board.example${NOTICE.path}`);
  return [
    heading(2, WEBHOOKS),
    `A webhook of the [config](config.md) is sent a sentence and a link. The sentence may quote a title, and the opening of a question or an error. The link starts with \`publicUrl\`, or else the server's address, which for a background host is \`${USUAL_URL}\`. This is the \`json\` format:`,
    fenced("json", JSON.stringify(JSON.parse(body), null, 2)),
    prose([
      terms("Type", "It is sent when", {
        "`swarm.done`, `swarm.failed`, `swarm.cancelled`":
          "A swarm ends that way, and again if it is revived and ends again.",
        "`swarm.needs_you`":
          "A flag, a failed rehearsal, a gate, a question, a review, a conflict, a budget, a resting profile or a pull request needs a person.",
        "`card.done`, `card.failed`, `card.cancelled`, `card.needs_you`": "The same happens to a loose card.",
        "`schedule.failed`":
          "A schedule cannot start its plan, unless its last firing failed in the same way. For a webhook's `on`, it counts as `failed`.",
        "`webhook.test`": "You run `muster webhooks test`.",
      }),
      `Each need is announced once. A swarm's first goes out at once, and further ones are gathered into one message for ${milliseconds(QUIET_MS)}, or until the swarm settles. A flag that holds the merge is announced when its card is done, and a rehearsal each time that it fails. The trials of an experiment are not announced.`,
    ]),
    heading(3, "Signatures"),
    "A webhook with a `secretEnv` signs its messages by the Standard Webhooks scheme. The header `webhook-signature` is `v1,` followed by the base64 HMAC-SHA256 of `ID.TIMESTAMP.BODY`, where the first two are the headers `webhook-id` and `webhook-timestamp`. A secret that starts with `whsec_` is read as base64, as that scheme's libraries expect. Any other is used as it is.",
    fenced("sh", 'export CI_WEBHOOK_SECRET="whsec_$(openssl rand -base64 32)"'),
    heading(3, "Delivery"),
    prose([
      "Messages wait in the database, so a crash loses none. One may arrive twice, with the same `webhook-id`, and one that is retried may arrive after a later one. `muster webhooks deliveries` lists them.",
      `A try succeeds if it gets a 2xx answer within ${seconds(TIMEOUT_SECONDS)}. Redirects are not followed. The pauses between tries are ${list(RETRY_SECONDS.map(seconds), RETRY_SECONDS.length)}. A \`Retry-After\` in seconds can lengthen a pause, to ${seconds(LONGEST_ASKED_SECONDS)} at most. After ${RETRY_SECONDS.length + 1} tries, or an answer of 410, the delivery has \`failed\`.`,
      "Messages go through the `proxy` of `defaults`, or else the environment's. A background host stays for a message's first few tries, and the next server or host makes the rest.",
    ]),
  ];
}
