import { Lexer } from "yaml";
import { SIZES } from "../../board/limits";
import { Refusal } from "../../board/refusal";

/*
 * A few megabytes of punctuation become gigabytes when they are parsed. These read a text in constant memory, and stop
 * as soon as it is past a limit.
 */

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [...'"\\[]{}'].map((mark) => mark.charCodeAt(0));

export function requireModestJson(text: string, deepest: number = SIZES.jsonDepth): void {
  if (text.length <= Math.min(deepest, SIZES.jsonContainers) || !/^\s*[{[]/.test(text)) return;
  let [depth, containers, quoted] = [0, 0, false];
  for (let place = 0; place < text.length; place++) {
    const code = text.charCodeAt(place);
    if (code === QUOTE) quoted = !quoted;
    else if (quoted) place += Number(code === BACKSLASH);
    else if (code === CLOSE_LIST || code === CLOSE_MAP) depth--;
    else if (code === OPEN_LIST || code === OPEN_MAP) {
      if (++depth > deepest) refuse(`It is nested more than ${written(deepest)} deep. Flatten it.`);
      if (++containers > SIZES.jsonContainers)
        refuse(`It has over ${written(SIZES.jsonContainers)} lists and objects. Split it.`);
    }
  }
}

/** The lexer puts this before each plain value. */
const SCALAR = "\x1f";

export function requireModestYaml(text: string): void {
  if (text.length <= SIZES.yamlTokens) return;
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    if (token !== SCALAR && !token.startsWith(" ") && ++tokens > SIZES.yamlTokens) {
      refuse(
        `It has over ${written(SIZES.yamlTokens)} values, marks and lines of YAML. Write it as JSON, or split it.`,
      );
    }
  }
}

function written(limit: number): string {
  return limit.toLocaleString("en");
}

function refuse(reason: string): never {
  throw new Refusal("too_large", reason);
}
