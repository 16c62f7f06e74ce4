/** How the chat templates of open models open a tool call. Each needs the call itself after it, so a mention is none. */
const OPENINGS = [
  /<\|?(tool_calls?|function_calls?|tool_use|tools?|toolcall|(seed|minimax):tool_call)\|?>\s*([[{<]|\w+\s*[\n<({]|call:|$)/i,
  /<function[= ][\w" =.-]+>/,
  /<invoke name="/,
  /\[TOOL_(CALLS|REQUEST)\]\s*([[{]|\w+\s*[[{])/,
  /<\|(python_tag|tool_calls?_(section_)?(begin|start)|START_ACTION)\|>/,
  /<｜(tool▁calls?▁begin|DSML)｜/,
  /\bto=functions\.\w+/,
  /^```tool_(code|call)\b/m,
];

const NAMED = /"(?:name|tool|tool_name|function|action)"\s*:\s*"(?:functions\.)?([\w-]+)"/g;
const ARGUMENTS = /"(arguments|parameters|args|input|action_input)"\s*:/;
const ONLY_A_CALL = /^(```\w*\s*)?\[?\s*\{\s*"name"\s*:\s*"[\w.-]+"\s*,\s*"arguments"\s*:/;
/** These are calls only if the name that they capture is a tool's. */
const BY_NAME = [
  /^[ \t[]*(?:print\()?(?:functions\.|default_api\.)?([\w-]+)(?:\(\s*(?:\w+\s*=|\w+:\s*["']|[{"'])|:?\s*\{\s*")/gm, // read(path="a")
  /^(?:```\w*\s*)?\{\s*"(?:tool|tool_name)"\s*:\s*"([\w-]+)"/g, // {"tool": "read", "path": "a"}
  /^(?:```\w*\s*)?\{\s*"([\w-]+)"\s*:\s*\{\s*"(?:summary|reason|question|path|command)"/g, // {"read": {"path": "a"}}
  /^Action: *([\w-]+)\s*\nAction Input:/gm,
  /^<([\w-]+)>\s*<(?:summary|reason|question|path|command)>/gm,
];

/** Whether a model meant this text as a tool call, which its server then failed to parse. */
export function isUnparsedCall(answer: string, tools: string[]): boolean {
  // What is quoted within a line is being talked about.
  const text = answer.replace(/(?<=[^\s`][ \t]*)`[^`\n]+`(?!`)/g, "").trim();
  const namesTool = (pattern: RegExp) => [...text.matchAll(pattern)].some(([, name = ""]) => tools.includes(name));
  return (
    OPENINGS.some((opening) => opening.test(text)) ||
    ONLY_A_CALL.test(text) ||
    (ARGUMENTS.test(text) && namesTool(NAMED)) ||
    BY_NAME.some(namesTool)
  );
}
