/** A shorter piece of a secret, such as the "}" that ends one, is also ordinary text. */
const SHORTEST_PIECE = 8;
const ARMOUR = /^-----.*-----$/;
/** As the `base64` program wraps it. */
const BASE64_LINE = /.{1,76}/g;

/** The ways in which a secret is usually printed. Its lines count too, since a tool may indent, number or pick them. */
export function spellingsOf(secret: string): string[] {
  const lines = secret.split(/[\r\n]+/).map((line) => line.trim());
  const pieces = [...lines.filter((line) => !ARMOUR.test(line)), ...inBase64(secret)];
  return [
    secret,
    // Files are searched as bytes, so that one in an unknown encoding comes to no harm.
    Buffer.from(secret).toString("latin1"),
    ...inJson(secret),
    ...inUrls(secret),
    ...pieces.filter(({ length }) => length >= SHORTEST_PIECE),
  ];
}

/** Python also escapes all that is not ASCII, Go what HTML would take for markup, and PHP the slash. */
function inJson(secret: string): string[] {
  const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
  const numbered = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const usual = escaped(secret);
  const others = [/[^ -~]/g, /[<>&]/g].map((characters) => usual.replace(characters, numbered));
  return [usual, escaped(usual), ...others, usual.replaceAll("/", "\\/")];
}

function inUrls(secret: string): string[] {
  return [encodeURIComponent(secret.toWellFormed()), String(new URLSearchParams({ "": secret })).slice(1)];
}

/** Within a longer text it has three forms, by where it starts. The characters that it shares with its neighbours vary. */
function inBase64(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const forms = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString("base64")
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [...forms, ...(forms[0]?.match(BASE64_LINE) ?? [])];
}
