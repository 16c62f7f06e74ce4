/** How a model calls each program's tools. Codex has a command put to a person only if the model says so. */
export const PROGRAMS = {
  claude: {
    model: "claude-sonnet-4-5",
    write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
    shell: (command) => ({ name: "Bash", input: { command } }),
    board: (tool, input) => ({ name: `mcp__board__${tool}`, input }),
  },
  codex: {
    model: "mock-model",
    write: (path, content) => ({
      name: "exec_command",
      input: { cmd: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+${content}*** End Patch\nEND` },
    }),
    shell: (cmd) => ({ name: "exec_command", input: { cmd, yield_time_ms: 30_000 } }),
    askingShell: (cmd) => ({
      name: "exec_command",
      input: { cmd, sandbox_permissions: "require_escalated", justification: "It writes.", yield_time_ms: 30_000 },
    }),
    board: (name, input) => ({ namespace: "mcp__board", name, input }),
  },
  gemini: {
    model: "gemini-2.5-pro",
    write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    board: (tool, input) => ({ name: `mcp_board_${tool}`, input }),
  },
  opencode: {
    model: "mock-model",
    write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
    board: (tool, input) => ({ name: `board_${tool}`, input }),
  },
};

const TOOL_RESULT = /"tool_result"|"function_call_output"|"functionResponse"|"role":"tool"/g;

/** A model that makes these calls in order. It goes by what a request holds, as side requests come in between. */
export const calling =
  (steps) =>
  ({ body }) => {
    const { tools, ...conversation } = body;
    const text = JSON.stringify(conversation);
    const step = JSON.stringify(tools ?? []).includes("board") && steps()[text.match(TOOL_RESULT)?.length ?? 0];
    return typeof step === "function" ? step(text) : step ? { call: step } : { text: "Done." };
  };
