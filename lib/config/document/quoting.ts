const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`;
const BLOCK_LINE = /^[ \t]*(?:- +)*(?:["']?([\w.$/ -]+?)["']?: +)?(.*)$/;
const CLOSED = new RegExp(`^(?:${QUOTED})`);
const ALL_QUOTED = new RegExp(`(?<=^|[\\s[{,:])(?:${QUOTED})`, "g");

/** A key between { and }, and the plain value that runs from it to a mark which cannot be in one. */
const IN_BRACES = /(?:^|[{,]) *([\w.-]+): +[^\s"'[{,}][^,[\]{}]*?([[\]{]|: | #)/;
/** A key between { and }, whose value opens as a list or with a quote and then goes on as text. */
const GOES_ON = /(?:^|[{,]) *([\w.-]+): +(?:""|\[[^[\]]*\]+) *(?![\w.-]+: )[^\s,\]}#]/;
const IN_BRACKETS = /[[,] *[^\s"'[\]{},][^,[\]{}:]*([[{])/;
const LONGEST_LINE = 1000;

/** Says what to put between quotes, if this line has a value that YAML cannot read without them. */
export function wantOfQuotes(line = ""): string | undefined {
  const [, key, value = ""] = BLOCK_LINE.exec(line.slice(0, LONGEST_LINE).trimEnd()) ?? [];
  const subject = key ? `The value of "${key}"` : "This value";
  const fix = `Put single quotes around all of it, or write ${key ? `"${key}: |"` : '"|"'} with the text indented below.`;
  const opening = value[0] ?? "";

  if (opening === '"' || opening === "'") {
    const rest = value.replace(CLOSED, "");
    return rest === value || /^\s*([,:\]}]|$)|^\s+#/.test(rest)
      ? undefined
      : `${subject} goes on after its closing quote. ${fix}`;
  }
  if (opening === "[" || opening === "{") {
    const plain = value.replace(ALL_QUOTED, '""');
    const isText = /^\{(\{|[^:]*\}$)/.test(plain) || !/^\s*,?\s*(#|$)/.test(afterBrackets(plain));
    return isText
      ? `${subject} begins with "${opening}", which opens a list or a set of keys. ${fix}`
      : wantInFlow(plain);
  }
  if (key && /^([@`%,\]}]|[-?:] |[|>](?![-+\d]*( +#.*)?$)|[*&!](?![\w-]+( |$)))/.test(value)) {
    return `${subject} begins with "${opening}", which has a meaning in YAML. ${fix}`;
  }
  if (!key && /^[@`%]/.test(value)) return `This begins with "${opening}", which YAML reserves. Put quotes around it.`;
  if (key && /^[^&!|>#]((?! #).)*:( |$)/.test(value) && !/, *[\w-]+: /.test(value)) {
    return `A value with ": " in it needs quotes around it. Put them around the value of "${key}".`;
  }
  return undefined;
}

/** For a line between { and }, or [ and ]. */
export function wantInFlow(line = ""): string | undefined {
  const plain = line
    .slice(0, LONGEST_LINE)
    .replace(ALL_QUOTED, '""')
    .replace(/(?<=[,[\]{}]) +#.*/, "");
  const [, key, mark] = IN_BRACES.exec(plain) ?? [];
  if (key) return `Between { and }, "${mark}" ends a value. Put quotes around the value of "${key}".`;
  const longer = GOES_ON.exec(plain)?.[1];
  if (longer) return `The value of "${longer}" goes on after its closing mark. Put single quotes around all of it.`;
  const bracket = IN_BRACKETS.exec(plain)?.[1];
  return bracket && `Between [ and ], "${bracket}" ends an item. Put quotes around the item that has one.`;
}

/** What follows the bracket that closes the first one. */
function afterBrackets(value: string): string {
  let depth = 0;
  for (const { 0: bracket, index } of value.matchAll(/[[\]{}]/g)) {
    depth += "[{".includes(bracket) ? 1 : -1;
    if (depth === 0) return value.slice(index + 1);
  }
  return "";
}
