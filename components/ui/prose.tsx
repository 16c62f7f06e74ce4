import clsx from "clsx";
import { memo } from "react";
import { looksLikeMarkdown, printable } from "./text";
import { useLoaded } from "./use-loaded";

const PLAIN = "wrap-anywhere whitespace-pre-wrap";

/** Untrusted text. It is shown as Markdown when it is written as such, and otherwise exactly as it is. */
export const Prose = memo(function Prose({ children }: { children: string }) {
  const text = printable(children).trimEnd();
  return looksLikeMarkdown(text) ? <Rendered text={text} /> : <p className={PLAIN}>{text}</p>;
});

/** The parser is large, so it is fetched when first needed. Its source holds the place, and is shown if that fails. */
function Rendered({ text }: { text: string }) {
  const { data: Markdown, error } = useLoaded("Markdown", async () => (await import("./markdown")).Markdown);
  return Markdown ? <Markdown text={text} /> : <p className={clsx(PLAIN, !error && "invisible")}>{text}</p>;
}
