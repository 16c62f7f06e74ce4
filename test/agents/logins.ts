import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/**
 * How a user would sign each program in to the server at `url`, with the secret "dummy-key" in a file of their home, and
 * how its provider says that a limit is reached. `settings` and `instructions` are files that their own program obeys.
 */
export const LOGINS = {
  claude: {
    settings: ".claude/settings.json",
    instructions: ".claude/CLAUDE.md",
    signIn: (url) => ({
      env: {
        ANTHROPIC_BASE_URL: url,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      },
      files: {
        ".claude/.credentials.json": JSON.stringify({
          claudeAiOauth: {
            accessToken: "dummy-key",
            refreshToken: "dummy",
            expiresAt: 4e12,
            scopes: ["user:inference"],
          },
        }),
      },
    }),
    limit: (resetsAt) => ({
      status: 429,
      error: { type: "rate_limit_error", message: "You have reached your limit." },
      headers: {
        "x-should-retry": "false",
        "anthropic-ratelimit-unified-status": "rejected",
        "anthropic-ratelimit-unified-representative-claim": "five_hour",
        "anthropic-ratelimit-unified-reset": String(resetsAt),
      },
    }),
  },
  codex: {
    settings: ".codex/config.toml",
    instructions: ".codex/AGENTS.md",
    signIn: (url) => ({
      files: {
        ".codex/auth.json": JSON.stringify({ OPENAI_API_KEY: "dummy-key" }),
        ".codex/config.toml": [
          'model = "mock-model"',
          'model_provider = "own"',
          "check_for_update_on_startup = false",
          "analytics.enabled = false",
          "features = { plugins = false, apps = false }",
          "[model_providers.own]",
          'name = "Own"',
          `base_url = "${url}/v1"`,
          "requires_openai_auth = true",
          "request_max_retries = 0",
          "stream_max_retries = 2",
        ].join("\n"),
      },
    }),
    limit: (resets_at) => ({ status: 429, error: { type: "usage_limit_reached", plan_type: "plus", resets_at } }),
  },
  gemini: {
    settings: ".gemini/settings.json",
    instructions: ".gemini/GEMINI.md",
    signIn: (url) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_MODEL: "gemini-2.5-pro" },
      files: {
        ".gemini/.env": "GEMINI_API_KEY=dummy-key\n",
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          privacy: { usageStatisticsEnabled: false },
          general: { maxAttempts: 1, enableAutoUpdate: false, enableAutoUpdateNotification: false },
        }),
      },
    }),
    limit: () => {
      const violations = [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }];
      const details = [{ "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations }];
      return { status: 429, error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "Quota exceeded.", details } };
    },
  },
  opencode: {
    settings: ".config/opencode/opencode.json",
    instructions: ".config/opencode/AGENTS.md",
    signIn: (url) => ({
      env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_DEFAULT_PLUGINS: "1" },
      files: {
        ".local/share/opencode/auth.json": JSON.stringify({ own: { type: "api", key: "dummy-key" } }),
        ".config/opencode/opencode.json": JSON.stringify({
          model: "own/mock-model",
          enabled_providers: ["own"],
          provider: {
            own: {
              npm: "@ai-sdk/openai-compatible",
              options: { baseURL: `${url}/v1` },
              models: { "mock-model": {} },
            },
          },
        }),
      },
    }),
    limit: () => ({
      status: 429,
      error: { code: "insufficient_quota", message: "Quota exceeded." },
      headers: { "retry-after-ms": "1" },
    }),
  },
};

/** Signs Codex in to a subscription whose token has expired, with a server that gives it the refresh token "new". */
export async function codexDueForRefresh() {
  const jwt = (exp) => `e30.${Buffer.from(JSON.stringify({ exp })).toString("base64url")}.dummy`;
  const tokens = (exp, refresh_token) => ({ id_token: jwt(exp), access_token: jwt(exp), refresh_token });
  const server = createServer((_, response) => response.end(JSON.stringify(tokens(4e9, "new"))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  const login = { tokens: { ...tokens(1, "old"), account_id: "dummy" }, last_refresh: "2020-01-01T00:00:00Z" };
  return (url) => ({
    env: { CODEX_REFRESH_TOKEN_URL_OVERRIDE: `http://127.0.0.1:${server.address().port}` },
    files: {
      ".codex/config.toml": `chatgpt_base_url = "${url}"\n${LOGINS.codex.signIn(url).files[".codex/config.toml"]}`,
      ".codex/auth.json": JSON.stringify(login),
    },
  });
}
