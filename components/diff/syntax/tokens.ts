import { createLowlight } from "lowlight";
import { EMBEDDED, GRAMMARS } from "./grammars";
import type { Language } from "./languages";

/** The highlighter's scopes that each hue stands for. A plain one ends the hue of whatever it is inside. */
const SCOPES = {
  comment: "comment quote",
  keyword: "keyword doctag template-tag deletion",
  string: "string regexp code link",
  constant: "number literal symbol bullet meta variable template-variable",
  name: "title section attr attribute selector-id selector-class selector-attr selector-pseudo",
  type: "type built_in class_ name selector-tag addition",
  plain: "subst params tag",
};

type Scoped = keyof typeof SCOPES;
type Node = ReturnType<typeof lowlight.highlight>["children"][number];

export interface Token {
  text: string;
  hue?: Exclude<Scoped, "plain">;
}

const HUES = new Map(
  Object.entries(SCOPES).flatMap(([hue, scopes]) => scopes.split(" ").map((scope) => [scope, hue as Scoped])),
);
const lowlight = createLowlight();

export async function loadGrammar(language: Language): Promise<void> {
  const missing = [language, ...(EMBEDDED[language] ?? [])].filter((name) => !lowlight.listLanguages().includes(name));
  await Promise.all(missing.map(async (name) => lowlight.register(name, (await GRAMMARS[name]()).default)));
}

/** The tokens of each line of a text, in a language that has been loaded. */
export function tokenize(language: Language, text: string): Token[][] {
  const lines: Token[][] = [[]];
  function visit(node: Node, hue: Token["hue"]) {
    if (node.type === "element") {
      const scopes = [node.properties.className].flat().map((name) => String(name).replace("hljs-", ""));
      const own = scopes.map((scope) => HUES.get(scope)).findLast(Boolean) ?? hue;
      for (const child of node.children) visit(child, own === "plain" ? undefined : own);
    } else if (node.type === "text") {
      for (const [place, part] of node.value.split("\n").entries()) {
        if (place > 0) lines.push([]);
        if (part) lines.at(-1)?.push({ text: part, hue });
      }
    }
  }
  for (const node of lowlight.highlight(language, text).children) visit(node, undefined);
  return lines;
}
