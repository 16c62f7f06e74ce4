# A model on your own machine does the work, and a hosted one steps in only when it fails.
# Copy this to ~/.muster/config.yaml, put in your server's address and model, and run `muster doctor`.

endpoints:
  local:
    url: http://127.0.0.1:8080/v1 # llama.cpp. Ollama's port is 11434, and vLLM's 8000.
    requests: 1 # The other workers use their tools meanwhile. Waiting for it causes no fallback.
    free: true
    models:
      qwen: { context: 32768, maxOutput: 4096 }
  cloud:
    api: anthropic
    keyEnv: ANTHROPIC_API_KEY
    prices: # USD per million tokens. Check them against the provider's list.
      claude-sonnet-4-6: { input: 3, output: 15, cached: 0.3 }

defaults:
  model: local/qwen
  fallback: [cloud/claude-sonnet-4-6]
  budget: { usd: 1 } # For each card, so that a night without the local server has a known cost.

profiles:
  writer:
    description: Reads and edits files.
    tools: [read, write]
    workers: 4
  private:
    description: Reads files, and never sends them to a hosted model.
    tools: [read]
    fallback: []
