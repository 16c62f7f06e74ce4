import picomatch from "picomatch";

/*
 * Globs as people write them. Web frameworks name files `(shop)`, `[id]` and `+page.svelte`, all of which picomatch
 * would read as regular expressions.
 */

const OPTIONS = { dot: true, nonegate: true, flags: "s" };

/** An escape, a pair of brackets, parentheses with no alternatives or operator, or a plus that repeats nothing. */
const AMBIGUOUS = /\\.|\[\[[^[\]/:]+\]\]|\[(?:\[:\w+:\]|[^\]/])+\]|(?<![@?*+!])\([^()|/]*\)|(?<![\])])\+(?!\()/g;
const WILDCARD = /[*?[{|\\"]|[@+!]\(/;
/** `[...slug]` and `[[lang]]` are route parameters. Nobody writes a character class that way. */
const ROUTE_PARAMETER = /\[\[[^[\]/:]+\]\]|\[\.\.\.[\w=-]+\]/g;

/** "src, test" is two globs. A comma within brackets of any kind, as in `*.{ts,tsx}`, is part of its glob. */
export function splitGlobs(text: string): string[] {
  return splitOutsideBrackets(text, ",").flatMap((glob) => glob.trim() || []);
}

export function splitOutsideBrackets(text: string, separator: string): string[] {
  const parts = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\\") at++;
    else if ("{[(".includes(character)) depth++;
    else if ("}])".includes(character)) depth = Math.max(0, depth - 1);
    else if (character === separator && depth === 0) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)];
}

export function isPattern(glob: string): boolean {
  return WILDCARD.test(glob.replace(ROUTE_PARAMETER, ""));
}

/** Matches what the glob names, and all that lies within that. A glob always names the path that it spells. */
export function matcherOf(glob: string): (path: string) => boolean {
  const isSpelled = (path: string) => `${path}/`.startsWith(`${glob}/`);
  if (!isPattern(glob)) return isSpelled;
  const pattern = glob.replace(AMBIGUOUS, disambiguate);
  const matches = picomatch([pattern, `${pattern}/**`], OPTIONS);
  return (path) => isSpelled(path) || matches(path);
}

function disambiguate(token: string): string {
  if (token.startsWith("\\")) return token;
  if (token.startsWith("(")) return `\\(${token.slice(1, -1).replace(AMBIGUOUS, disambiguate)}\\)`;
  const literal = token.replace(/[^\w\u0080-\uffff]/g, "\\$&");
  // Brackets may be a name or a class of characters, so they match both.
  return isPattern(token) && isClass(token) ? `(${literal}|${token})` : literal;
}

/** `[post-id]` is not a character class, because no character lies between "t" and "i". */
function isClass(brackets: string): boolean {
  return [...brackets.slice(1, -1).matchAll(/(.)-(.)/g)].every(([, first = "", last = ""]) => first <= last);
}
