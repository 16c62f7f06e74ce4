import { quote } from "../../board/comment";
import type { MessageView } from "../../contract/views";
import { ago } from "../inspect/figures";
import { oneLine } from "../terminal";

export function describeMessage({ from, to, text, artifact, state, at }: MessageView): string {
  return quote(
    oneLine(`${from.key} → ${to.key}, ${state}, sent ${ago(at)}${artifact ? ` with ${artifact}` : ""}`),
    text,
  );
}
