import { Composer, type CST, type Document, Lexer, LineCounter, Parser, YAMLParseError } from "yaml";
import { COMPOSING, Packer } from "./packer";
import { MOST_EXPLAINED } from "./syntax";

/** Pieces are small enough that their tokens and nodes die in the garbage collector's young generation. */
const PIECE_CHARACTERS = 8 * 1024;

export interface ParsedYaml {
  text: string;
  /** Its long collections are packed, so it is read with `walk` and `itemsOf`. Its later errors may be left out. */
  document: Document;
  lines: LineCounter;
}

/**
 * Like `parseDocument`, which holds the tokens and the nodes of a whole text at once: a gigabyte, for a plan of ten
 * megabytes. This packs each piece of a long collection as soon as the parser is past it.
 */
export function parseYaml(text: string, pieceCharacters = PIECE_CHARACTERS): ParsedYaml {
  const lines = new LineCounter();
  const tokens = withFirstErrors(tokensOf(text, lines, pieceCharacters));
  const [first, second] = new Composer(COMPOSING).compose(tokens, true, text.length);
  // The composer was told to give a document even if the text has none.
  const document = first as Document.Parsed;
  if (second) {
    const [start, end] = second.range;
    document.errors.push(new YAMLParseError([start, end], "MULTIPLE_DOCS", "There is a second document."));
  }
  return { text, document, lines };
}

function* tokensOf(text: string, lines: LineCounter, pieceCharacters: number): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const packer = new Packer(text, pieceCharacters);
  let packedAt = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "directive") packer.directives.push(token);
      yield token;
    }
    if (parser.offset - packedAt < pieceCharacters / 4) continue;
    packer.packFinished(parser.stack);
    packedAt = parser.offset;
  }
  yield* parser.end();
}

/** After a bracket that closes nothing, every token to the end of the text is an error. */
function* withFirstErrors(tokens: Iterable<CST.Token>): Generator<CST.Token> {
  let errors = 0;
  for (const token of tokens) {
    if (token.type !== "error" || ++errors <= MOST_EXPLAINED) yield token;
  }
}
