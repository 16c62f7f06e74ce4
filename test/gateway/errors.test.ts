import { expect, test } from "vitest";
import { classify } from "../../lib/gateway/errors";
import { ProviderError } from "../../lib/gateway/exchange";

const NOW = Date.UTC(2030, 0, 1);
const classified = (status, error, headers = {}) =>
  classify(new ProviderError(status, headers, JSON.stringify({ error })), NOW);

test.each([
  [408, {}, "busy"],
  [409, {}, "busy"],
  [429, { type: "rate_limit_error" }, "busy"],
  [500, {}, "busy"],
  [529, { type: "overloaded_error" }, "busy"],
  [429, { code: "insufficient_quota" }, "quota"],
  [402, { type: "billing_error" }, "quota"],
  [400, { message: "You have reached your specified API usage limits." }, "quota"],
  [429, { details: [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] }] }, "quota"],
  [401, {}, "denied"],
  [403, {}, "denied"],
  [404, {}, "denied"],
  [400, { details: [{ reason: "API_KEY_INVALID" }] }, "denied"],
  [400, { code: "context_length_exceeded" }, "too_long"],
  [400, { type: "exceed_context_size_error" }, "too_long"],
  [400, { message: "prompt is too long: 210000 tokens > 200000 maximum" }, "too_long"],
  [429, { message: "Request too large for gpt-5 on tokens per min" }, "too_long"],
  [429, { message: "Rate limit reached for gpt-5 on tokens per min" }, "busy"],
  [400, { message: "max_tokens is too large: 32768. This model supports at most 16384" }, "too_much_output"],
  [400, { message: "The maximum tokens you requested exceeds the model limit of 8192." }, "too_much_output"],
  [400, { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." }, "rejected"],
  [400, { message: "Bad tool schema; see the page on 429 rate limits." }, "rejected"],
  [401, { message: "429 rate limit, maximum context length" }, "denied"],
])("%i %j is %s", (status, error, kind) => {
  expect(classified(status, error).kind).toBe(kind);
});

test.each([
  [{ "retry-after": "7" }, {}, 7000],
  [{ "retry-after": "7", "retry-after-ms": "250" }, {}, 250],
  [{ "retry-after": new Date(NOW + 90_000).toUTCString() }, {}, 90_000],
  [{}, { details: [{ retryDelay: "12s" }] }, 12_000],
  [{}, { type: "usage_limit_reached", resets_at: NOW / 1000 + 600 }, 600_000],
  [{ "anthropic-ratelimit-unified-reset": String(NOW / 1000 + 600) }, {}, 600_000],
  [
    {},
    { message: "You reached your API usage limits. You will regain access on 2030-01-02 at 00:00 UTC." },
    86_400_000,
  ],
  [{}, { metadata: { headers: { "X-RateLimit-Reset": String(NOW + 5000) } } }, 5000],
  [{ "retry-after": "soon" }, {}, undefined],
])("%j %j asks for a wait of %s ms", (headers, error, ms) => {
  expect(classified(429, error, headers).retryAfterMs).toBe(ms);
});
