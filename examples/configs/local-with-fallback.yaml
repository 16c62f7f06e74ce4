# A model on your own machine does the work, and a hosted one steps in only when it fails.
# Copy this to ~/.muster/config.yaml, put in your server's address and model, and run `muster doctor`.

endpoints:
  local:
    url: http://127.0.0.1:8080/v1 # llama.cpp. Ollama's port is 11434, and vLLM's 8000.
    requests: 1 # The other workers use their tools meanwhile. Waiting for it causes no fallback.
    free: true
  cloud:
    api: anthropic
    keyEnv: ANTHROPIC_API_KEY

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
