export function Code({ children }: { children: string }) {
  return <code className="wrap-anywhere rounded bg-hover px-1 py-px font-mono text-ink text-sm">{children}</code>;
}

/** Text with `code` in it, and no other markup: a path such as `__tests__/*.js` must not be read as Markdown. */
export function WithCode({ children }: { children: string }) {
  return children.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part));
}

export function CodeBlock({ children }: { children: string }) {
  return (
    <pre className="wrap-anywhere w-full whitespace-pre-wrap rounded-lg border bg-well px-3 py-2.5 text-left font-mono text-sm">
      {children.trimEnd()}
    </pre>
  );
}

const TINTS: Record<string, string> = { "+": "bg-green/10", "-": "bg-red/10", "@": "text-soft" };

export function DiffBlock({ children: diff }: { children: string }) {
  return (
    <pre className="wrap-anywhere overflow-hidden whitespace-pre-wrap rounded-lg border bg-well py-1 font-mono text-sm">
      {[...diff.matchAll(/^(.).*(?:\n\1.*)*/gm)].map((run) => (
        <span key={run.index} className={`block px-3 ${TINTS[run[1] ?? ""]}`}>
          {run[0]}
        </span>
      ))}
    </pre>
  );
}
