# An agent that searches the web through an MCP server. Any other search server fits in the same place.
# Copy this to ~/.muster/config.yaml, set BRAVE_API_KEY and ANTHROPIC_API_KEY, and run `muster doctor`.

mcpServers:
  web:
    command: [npx, -y, "@brave/brave-search-mcp-server@2.2.0"]
    env: [BRAVE_API_KEY] # Only this server gets it.

endpoints:
  cloud:
    api: anthropic
    keyEnv: ANTHROPIC_API_KEY

defaults:
  model: cloud/claude-sonnet-4-6

profiles:
  # A web page can hold instructions aimed at an agent, so the one that reads the web gets no file and no shell.
  researcher:
    description: Finds and checks facts on the web.
    tools: [web]
    constraints: Give the address of the source for every claim.
    workers: 2
  writer:
    description: Turns the researchers' handoffs into a document.
    tools: [read, write]
