/** How a user would sign each program in to the server at `url`, and how its provider says that a limit is reached. */
export const LOGINS = {
  claude: {
    signIn: (url) => ({
      env: {
        ANTHROPIC_BASE_URL: url,
        CLAUDE_CODE_OAUTH_TOKEN: "dummy-token",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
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
    signIn: (url) => ({
      env: { OWN_KEY: "dummy-key" },
      files: {
        ".codex/config.toml": [
          'model = "mock-model"',
          'model_provider = "own"',
          "check_for_update_on_startup = false",
          "analytics.enabled = false",
          "features = { plugins = false, apps = false }",
          "[model_providers.own]",
          'name = "Own"',
          `base_url = "${url}/v1"`,
          'env_key = "OWN_KEY"',
          "request_max_retries = 0",
          "stream_max_retries = 2",
        ].join("\n"),
      },
    }),
    limit: (resets_at) => ({ status: 429, error: { type: "usage_limit_reached", plan_type: "plus", resets_at } }),
  },
  gemini: {
    signIn: (url) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy-key", GEMINI_MODEL: "gemini-2.5-pro" },
      files: {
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
    signIn: (url) => ({
      env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_DEFAULT_PLUGINS: "1" },
      files: {
        ".config/opencode/opencode.json": JSON.stringify({
          model: "own/mock-model",
          enabled_providers: ["own"],
          provider: {
            own: {
              npm: "@ai-sdk/openai-compatible",
              options: { baseURL: `${url}/v1`, apiKey: "dummy-key" },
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
