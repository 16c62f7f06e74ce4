import type { ProviderError } from "./exchange";

/** In how many milliseconds a limit is lifted, if the provider says so in any of the ways that providers do. */
export function resetIn({ status, headers, body }: ProviderError, now: number): number | undefined {
  const inBody = (pattern: RegExp) => pattern.exec(body)?.[1];
  const secondsOrDate = headers["retry-after"] ?? "";
  // These two come with every answer, and tell of a limit only when it has been reached.
  const limits = status === 429 ? headers : {};
  const readings = [
    Number(headers["retry-after-ms"]),
    Number(secondsOrDate) * 1000,
    Date.parse(secondsOrDate) - now,
    // Google
    Number(inBody(/"retryDelay":\s*"([\d.]+)s"/)) * 1000,
    // OpenAI's subscriptions
    Number(inBody(/"resets_in_seconds":\s*(\d+)/)) * 1000,
    Number(inBody(/"resets_at":\s*(\d+)/)) * 1000 - now,
    // Anthropic's subscriptions, and its limits on spending
    Number(limits["anthropic-ratelimit-unified-reset"]) * 1000 - now,
    Date.parse(`${inBody(/regain access on ([\d-]+ at [\d:]+) UTC/)?.replace(" at ", "T")}Z`) - now,
    // OpenRouter
    Number(limits["x-ratelimit-reset"] ?? inBody(/"X-RateLimit-Reset":\s*"?(\d+)/)) - now,
  ];
  const given = readings.find((ms) => ms > 0 && Number.isFinite(ms));
  return given && Math.ceil(given);
}
