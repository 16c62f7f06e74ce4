import clsx from "clsx";
import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";

interface ExternalLinkProps {
  href: string | null;
  className?: string;
  /** By default, the address. */
  children?: ReactNode;
}

/** An address that someone else wrote. Unless it is a web page's, this is only text. */
export function ExternalLink({ href, className, children = href?.replace(/^https?:\/\//, "") }: ExternalLinkProps) {
  if (!href || !/^https?:\/\//i.test(href)) return <span className={clsx("truncate", className)}>{children}</span>;
  return (
    <a
      href={href}
      title={href}
      target="_blank"
      rel="noreferrer"
      className={clsx("inline-flex min-w-0 max-w-full items-center gap-0.5 rounded hover:underline", className)}
    >
      <span className="truncate">{children}</span>
      <ArrowUpRight className="size-3 shrink-0 text-faint" />
    </a>
  );
}
