/** PDF and RTF open with letters. Every other document, archive or picture has zeros in its first bytes. */
const NOT_TEXT = /^(?:%PDF-|\{\\rtf|(?:[^\0]{0,250}\0){4})/;

const AS_CSV = "Save it as CSV";
const AS_CHECKLIST = 'Save it as plain text, with "- [ ]" before each task';

const KINDS = [
  { extension: /\.(xl[st][xmb]?|ods|ots|numbers|et)$/i, noun: "a spreadsheet", fix: AS_CSV },
  { extension: /\.(mpp|mpt|accdb|mdb)$/i, noun: "a project or a database", fix: "Export its tasks as CSV" },
  { extension: /\.(do[ct][xm]?|odt|pages|rtf|pdf|one|wps)$/i, noun: "a document", fix: AS_CHECKLIST },
  { extension: /\.(pp[ts][xm]?|odp|key)$/i, noun: "a presentation", fix: AS_CHECKLIST },
  { extension: /\.(zip|gz|tgz|7z|rar|xz|bz2|zst)$/i, noun: "compressed", fix: "Unpack it" },
];

export function isText(decoded: string): boolean {
  return !NOT_TEXT.test(decoded);
}

/** What a file that is not text seems to be, and how to make one that can be imported. */
export function adviceOnBinary(name: string): string {
  const kind = KINDS.find(({ extension }) => extension.test(name));
  if (kind) return `${name} is ${kind.noun}, not text. ${kind.fix}, and import that.`;
  return `${name} is not text. Save a spreadsheet as CSV, and a document as plain text. If it is UTF-16 with no byte-order mark, name its encoding: utf-16le.`;
}
