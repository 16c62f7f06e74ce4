import type { Language } from "./languages";
import { loadGrammar, type Token, tokenize } from "./tokens";

export interface Job {
  language: Language;
  texts: string[];
}

/** For each text, the tokens of each line. They are in JSON, so that the page parses only the lines that it draws. */
export type Answer = { lines: string[][] } | { error: string };

addEventListener("message", async ({ data: { language, texts } }: MessageEvent<Job>) => {
  const written = (tokens: Token[]) => JSON.stringify(tokens);
  try {
    await loadGrammar(language);
    postMessage({ lines: texts.map((text) => tokenize(language, text).map(written)) } satisfies Answer);
  } catch (error) {
    postMessage({ error: String(error) } satisfies Answer);
  }
});
