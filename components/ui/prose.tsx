import { memo } from "react";
import Markdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { looksLikeMarkdown, printable } from "./text";

const PLUGINS = [remarkGfm, remarkBreaks];

const SAFE_ELEMENTS: Components = {
  a: ({ href, children }) =>
    /^https?:\/\//i.test(href ?? "") ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  // Loading an image would tell its host that it was read, along with whatever the address carries.
  img: ({ alt }) => <em>[image{alt && `: ${alt}`}]</em>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

/** Untrusted text. It is shown as Markdown when it is written as such, and otherwise exactly as it is. */
export const Prose = memo(function Prose({ children }: { children: string }) {
  const text = printable(children).trimEnd();
  if (!looksLikeMarkdown(text)) return <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>;
  return (
    <div className="prose">
      <Markdown remarkPlugins={PLUGINS} components={SAFE_ELEMENTS}>
        {text}
      </Markdown>
    </div>
  );
});
