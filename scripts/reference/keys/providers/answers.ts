import { BOUNDS } from "../../../../lib/board/limits";
import { milliseconds, seconds } from "../../../../lib/board/prose";
import { LONGEST_RETRY_AFTER_MS, RETRY_PAUSES_MS } from "../../../../lib/gateway/model-client";
import { FIRST_REST_MS, LONGEST_REST_MS, PASSED_OVER_MS, QUOTA_REST_MS } from "../../../../lib/gateway/rests";
import { MOST_NON_ANSWERS } from "../../../../lib/runners/model/loop";
import { prose } from "../../prose";
import { topic } from "../section";

const RETRIES = RETRY_PAUSES_MS.length;

export const answersTopic = topic(
  "Answers and errors",
  prose`
    An answer concludes a card, and its tool calls are run, only if the model itself chose to stop. Muster treats any
    other ending as a fault.

    | The endpoint gives | Muster | With no model left, the card |
    | - | - | - |
    | 408, 409, 429, 5xx, silence or a broken connection | Retries ${RETRIES} times, then rests the model and falls back. | Is deferred. |
    | Such a fault on one request, while it answers others | Falls back. | Fails the attempt, with the message. |
    | 402, or any other sign of a spent quota or spending limit | Rests the endpoint and falls back. For Gemini's daily quota, it rests only the model. | Is deferred. |
    | 401, 403, 404 or 405 | Falls back, and passes over the model for ${milliseconds(PASSED_OVER_MS)} unless it is the last of its chain. | Fails the attempt. |
    | Nothing, and it has never answered | Falls back. | Is blocked, and names the address. |
    | A refusal of a request that is too long for the context, or for a minute's whole limit | Shortens the history, then lowers the limit on output, then falls back. | Fails the attempt. |
    | A refusal of the limit on output | Halves that limit, unless the config sets it. | Fails the attempt, with the message. |
    | Any other 4xx | Does not fall back. | Fails the attempt, with the message. |
    | An answer that a filter stopped, or a refusal | Falls back. | Fails the attempt, with the reason. |
    | An answer with any other odd ending | Retries ${RETRIES} times, then falls back. | Fails the attempt, with the reason. |
    | An answer that is cut off or empty, or a tool call written as text | Tells the model, and asks again. | Fails the attempt after ${MOST_NON_ANSWERS} such answers. |

    When a card meets a 500, silence or a broken answer for the second time, Muster sends the model a request of two
    words. If that is answered and the card's request fails once more, the request is at fault and not the server.

    ### How long a model rests

    If the provider names a reset, in \`Retry-After\`, in \`retry-after-ms\` or in its own way, Muster honours it. It
    waits in place for up to
    ${milliseconds(LONGEST_RETRY_AFTER_MS)}, and beyond that it rests the model until the reset.

    With no named reset, a spent quota rests for ${milliseconds(QUOTA_REST_MS)}. Any other rest lasts
    ${milliseconds(FIRST_REST_MS)}, and doubles each time up to ${milliseconds(LONGEST_REST_MS)}. Editing the config
    ends every rest.

    A deferred card frees its worker, keeps its conversation and uses no attempt. It waits for a known reset however far
    off that is. With no known reset, it asks a person after ${seconds(BOUNDS.deferralSeconds)}. \`muster retry\` tries
    it now.`,
);
