const ZERO_WIDTH = "\u200b";
const MENTION = /(?<![a-z\d])@(?=[a-z\d])/gi;
const CLOSING = /\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[\s:]{0,200}(?:[\w.-]+\/[\w.-]+)?(?:#\d|gh-\d|https?:))/gi;

/** A forge acts on "@name" and "Fixes #12" wherever it finds them. This text reads the same, and does neither. */
export function defuse(text: string): string {
  return text.replace(MENTION, `@${ZERO_WIDTH}`).replace(CLOSING, `$1${ZERO_WIDTH}`);
}
