/** Every key in these files has SECRET in it. */
export const HERMES = `model:
  default: anthropic/claude-sonnet-4.6
  provider: openrouter
  api_key: SECRET-one
fallback_providers:
  - { provider: anthropic, model: claude-haiku-4-5 }
  - { provider: nous, model: hermes-4 }
fallback_model:
  provider: custom
  model: qwen
  base_url: http://me:SECRET@127.0.0.1:9/v1?key=SECRET
mcp_servers:
  notes:
    command: notes-server
    args: [--stdio]
    env: { NOTES_TOKEN: SECRET }
  docs:
    url: https://docs.example/mcp
    headers: { Authorization: Bearer SECRET, X-Team: SECRET }
  db:
    command: db-server
    args: [--password, SECRET]
display: { skin: mono }
delegation:
  model: small
  provider: ""
  max_iterations: 30
  max_concurrent_children: 4
  max_spawn_depth: 1
  child_timeout_seconds: 600
  sequential: true
  fallback_providers: []
  profiles:
    thinker:
      summary: Thinks.
      toolsets: []
      constraints: Use no tool.
      proxy: http://me:SECRET@proxy.example:3128
    pilot:
      acp_command: pilot
      acp_args: [--acp]
agent_profiles:
  explorer:
    toolsets: []
    system_prompt: Explore.
  fixer:
    model: large
    toolsets: [file, terminal, web]
    max_iterations: 60
`;

export const SUBAGENT = `---
name: reviewer
description: Use it for reviews. Examples: see issue #4.\\nContext: a change is ready
user: "Review this"
tools: Read, Grep, Bash(git diff:*), WebFetch
model: opus
color: green
mcpServers:
  - browser:
      command: browser-server
      env:
        BROWSER_TOKEN: SECRET
hooks:
  PreToolUse:
    - hooks: [{ type: command, command: ./guard.sh }]
  Stop:
    - hooks: [{ type: command, command: $CLAUDE_PROJECT_DIR/lint.sh }]
---

You review. レビュー 🔍

shape: {a: 1}
`;
