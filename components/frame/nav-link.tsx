import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps } from "react";

export const NAV_ROW =
  "flex h-7.5 pointer-coarse:h-10 shrink-0 items-center gap-2 rounded-md px-2 font-medium text-soft hover:bg-hover hover:text-ink";

export function NavLink({ current, ...props }: ComponentProps<typeof Link> & { current: boolean }) {
  return (
    <Link
      prefetch={false}
      aria-current={current && "page"}
      className={clsx(NAV_ROW, current && "bg-hover text-ink!")}
      {...props}
    />
  );
}
