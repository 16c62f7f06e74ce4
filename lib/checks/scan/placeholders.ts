const STAND_IN =
  /(?:^|[^a-z0-9])(?:your|example|sample|dummy|fake|placeholder|redacted|change.?(?:me|this)|replace.?me|todo)(?:[^a-z0-9]|$)/i;
const BLANKED = /x{8}|\*{3}|\.{3}|…|EXAMPLE/i;
/** As in `$TOKEN`, `${token}`, `{{ token }}`, `<token>` and `%s`. */
const REFERENCE = /^\$[A-Za-z_]+$|\$[{(]|\{.*\}|^<.*>$|^%(?:\w+%|s$|\(\w+\)s$)/;

/** Whether it only shows where a credential goes. */
export function isPlaceholder(value: string): boolean {
  return STAND_IN.test(value) || BLANKED.test(value) || REFERENCE.test(value);
}

/** Whether the value looks random, as opposed to a word, a name or a sentence. */
export function looksRandom(value: string): boolean {
  const changes = value.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0;
  const humps = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return value.length >= 8 && !/\s/.test(value) && (changes >= 2 || humps > value.length / 6);
}
