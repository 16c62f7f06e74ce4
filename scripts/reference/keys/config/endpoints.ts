import { configSchema } from "../../../../lib/board/config";
import { figure, milliseconds } from "../../../../lib/board/prose";
import { CACHE_WRITE_MARKUP } from "../../../../lib/gateway/cost";
import { LINGER_MS, LONGEST_STREAK } from "../../../../lib/gateway/request-queue";
import { MOST_OUTPUT, USUAL_OUTPUT } from "../../../../lib/gateway/sizing";
import { prose } from "../../prose";
import { keySection } from "../section";

const schema = configSchema.shape.endpoints.unwrap().valueType;

const endpoint = keySection({
  title: "An endpoint",
  intro: prose`
    An endpoint is a model server. It needs a \`url\`, a \`provider\` or a \`keyEnv\`. Every model request that Muster
    can see goes through its gateway, which applies the endpoint's limits, retries, falls back and enforces budgets. If
    an endpoint's own limits are full, a request waits and does not fall back.

    \`\`\`yaml
    endpoints:
      local:
        url: http://127.0.0.1:8080/v1
        free: true
        models:
          qwen: { maxOutput: 4096, params: { temperature: 0.2 } }
      work:
        url: https://llm.example/v1
        provider: openai
        keyEnv: WORK_KEY
        prices:
          our-tuned-model: { input: 3, output: 15, cached: 0.3 }
    \`\`\``,
  prefix: "endpoints.*.",
  schema,
  keys: {
    url: {
      details:
        "With neither a `url` nor a `provider`, the address is that of the `api`'s maker. An address with no path gets the API's version added.",
    },
    provider: {
      type: "the name of a [provider](providers.md)",
      details:
        "Muster knows a hosted provider by its address, and a local server by asking it. Name the provider yourself when it stands behind a company's gateway.",
    },
    api: { details: "`openai` is the API of chat completions." },
    keyEnv: {
      details: prose`
        Muster reads the key from its own environment, consults no other variable, and never stores the key. It refuses
        a plan if a card could reach none of its models for want of a key, and warns if only part of a chain is
        affected.`,
    },
    requests: {
      default: "no limit",
      details: prose`
        Workers, tool calls and requests have separate limits. With \`requests: 1\` and four workers, one request is in
        flight while the other three workers use their tools.

        A run whose answer called tools keeps its place for ${milliseconds(LINGER_MS)}, for up to ${LONGEST_STREAK}
        requests in a row, so that a local server can reuse its prompt cache.`,
    },
    requestsPerMinute: { default: "no limit", details: "It holds over any 60 seconds." },
    tokensPerMinute: {
      default: "no limit",
      details: "It holds over any 60 seconds. A request that is larger than the whole limit is sent alone.",
    },
    timeout: { details: "The time counts from when a request is sent. A ping breaks the silence." },
    free: { default: "`false`" },
    prices: {
      default: "the catalogue's",
      details: prose`
        The prices and context sizes of hosted models come from the catalogue of
        [genai-prices](https://github.com/pydantic/genai-prices), which is built into Muster and never fetched. The
        catalogue applies only where the provider is known, and the config outranks it. The Profiles page and
        \`muster doctor\` say where each figure came from.`,
    },
    models: {},
  },
});

const price = keySection({
  title: "A model's price",
  prefix: "endpoints.*.prices.*.",
  schema: schema.shape.prices.unwrap().valueType,
  keys: {
    input: {},
    output: {},
    cached: {},
    cacheWrite: { default: `${CACHE_WRITE_MARKUP} times the price of input` },
  },
});

const model = keySection({
  title: "A model's settings",
  prefix: "endpoints.*.models.*.",
  schema: schema.shape.models.unwrap().valueType,
  keys: {
    context: {
      default: "the catalogue's or the server's",
      details:
        "Muster asks a [local server](providers.md#local-servers) for its context, and this key can lower that figure.",
    },
    maxOutput: {
      default: `${figure(USUAL_OUTPUT)}, or half the context if that is less`,
      details: prose`
        Without this key, the limit doubles after an answer that reaches it, up to ${figure(MOST_OUTPUT)}. It halves if
        the provider refuses it.`,
    },
    params: {},
  },
});

export const endpointSections = [endpoint, price, model];
