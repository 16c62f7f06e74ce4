import ReactMarkdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";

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

export function Markdown({ text }: { text: string }) {
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={PLUGINS} components={SAFE_ELEMENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
