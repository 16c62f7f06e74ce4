export function Code({ children }: { children: string }) {
  return <code className="wrap-anywhere rounded bg-hover px-1 py-px font-mono text-ink text-sm">{children}</code>;
}

export function CodeBlock({ children }: { children: string }) {
  return (
    <pre className="wrap-anywhere w-full whitespace-pre-wrap rounded-lg border bg-well px-3 py-2.5 text-left font-mono text-sm">
      {children.trimEnd()}
    </pre>
  );
}
