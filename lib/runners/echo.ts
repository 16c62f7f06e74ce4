/** Whether a model only said most of a text back. A few words may well be both a task and its answer. */
export function isEcho(answer: string, text: string): boolean {
  const [said, given] = [wordsOf(answer), wordsOf(text)];
  return said.length >= Math.max(5, given.length * 0.8) && given.join(" ").includes(said.join(" "));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
