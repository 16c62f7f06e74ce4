import clsx from "clsx";

export const KEY_CAP =
  "inline-flex h-[18px] min-w-[18px] shrink-0 items-center justify-center rounded border border-current/25 px-1 font-normal font-sans text-xs";

/** A key printed on its control. It is no part of the control's name, and phones have no use for it. */
export function Kbd({ children, className }: { children: string; className?: string }) {
  return (
    <span aria-hidden className={clsx(KEY_CAP, "max-md:hidden", className)}>
      {children}
    </span>
  );
}

export function withModifier(key: string): string {
  return /Mac|iPhone|iPad/.test(navigator.userAgent) ? `⌘${key}` : `Ctrl ${key}`;
}
