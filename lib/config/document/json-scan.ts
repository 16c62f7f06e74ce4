import { SIZES } from "../../board/limits";
import { holdsName } from "./check";

/* These functions look only at the text between the strings of a JSON document. They skip each string, and build no values. */

/** Whether a comment or a trailing comma may stand outside the strings. */
export function hasAsides(text: string): boolean {
  const mark = /"|\/[/*]|,\s*[}\]]/g;
  while (mark.test(text)) {
    if (text[mark.lastIndex - 1] !== '"') return true;
    mark.lastIndex = endOfString(text, mark.lastIndex);
  }
  return false;
}

/** The numbers in valid JSON that stand for names and would not be written back as they are, with their offsets. */
export function* numbersAsNames(text: string): Iterable<[offset: number, written: string]> {
  const number = /[-+.\deE]+/y;
  let [stringStart, stringEnd, keyStart, keyEnd, depth] = [0, 0, 0, 0, 0];
  for (let place = 0; place < text.length; place++) {
    const mark = text.charAt(place);
    if (mark === '"') {
      stringStart = place;
      stringEnd = endOfString(text, place + 1);
      place = stringEnd - 1;
    } else if (mark === ":") {
      keyStart = stringStart;
      keyEnd = stringEnd;
    } else if (mark === "{" || mark === "[") {
      // `JSON.parse` takes any depth, but what reads its value would overflow the stack.
      if (++depth > SIZES.jsonDepth) throw new RangeError("It is nested too deeply. Flatten it.");
    } else if (mark === "}" || mark === "]") {
      depth--;
      if (mark === "}") keyEnd = 0;
    } else if (mark === "-" || (mark >= "0" && mark <= "9")) {
      number.lastIndex = place;
      const written = number.exec(text)?.[0] ?? mark;
      const changes = written !== String(Number(written));
      if (changes && keyEnd > 0 && holdsName(JSON.parse(text.slice(keyStart, keyEnd)))) yield [place, written];
      place += written.length - 1;
    }
  }
}

/** The offset after the quote that closes a string, from an offset within it. */
function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
