export const MOSTLY = 0.8;
/** What a briefing puts before a task or an error. */
const LABEL = /^[#\s]*(Your card:|Attempt \d+:|Earlier attempts that failed)/;

/** Whether a model only said a text back, or this share of it. A few words may well be both a task and its answer. */
export function isEcho(answer: string, text: string, share = 1): boolean {
  const lines = new Set(answer.split("\n").map((line) => line.replace(LABEL, "").trim()));
  const [said, given] = [wordsOf([...lines].join(" ")), wordsOf(text)];
  return said.length >= Math.max(5, given.length * share) && given.join(" ").includes(said.join(" "));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
