/** UTF-8, UTF-16 with a byte-order mark, or else Windows-1252, unless an `encoding` is named. */
export { ensureString as decodeText } from "ensure-string";
