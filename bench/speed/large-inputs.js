/* What people send a server, at its largest. */
import { Lexer } from "yaml";
import { SIZES } from "../../lib/board/limits";
import { tangle } from "./graphs.js";
import { UNCLAIMED } from "./served.js";

/** The share of the limit on tokens that the plan fills. */
const NEAR = 0.98;
const SAMPLE_CARDS = 5000;

/** A YAML plan with nearly as many cards as the limit on its tokens allows. */
export function largestYaml() {
  const tokens = [...new Lexer().lex(yamlOf(tangle(SAMPLE_CARDS)))].filter(isCounted).length;
  const cards = Math.floor((NEAR * SIZES.yamlTokens * SAMPLE_CARDS) / tokens);
  return { cards, text: yamlOf(tangle(cards)) };
}

export function csvOf(graph) {
  const rows = graph.map(({ key, after }) => `${key},Task ${key},${UNCLAIMED.prompt},"${after.join(", ")}"`);
  return `Key,Title,Description,Depends on\n${rows.join("\n")}\n`;
}

function yamlOf(graph) {
  const { profile, prompt } = UNCLAIMED;
  const cards = graph.map(
    ({ key, after }) =>
      `  - key: ${key}\n    profile: ${profile}\n    prompt: ${prompt}\n    after: [${after.join(", ")}]\n`,
  );
  return `workspace: dir\ncards:\n${cards.join("")}`;
}

/** The limit leaves out spaces, and the mark that the lexer puts before each scalar. */
function isCounted(token) {
  return token !== "\x1f" && !token.startsWith(" ");
}
