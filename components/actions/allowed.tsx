import type { ReactNode } from "react";
import { useMay } from "@/components/data/me";
import type { OperationName } from "@/lib/contract";

interface AllowedProps {
  to: OperationName;
  /** Shown to those who may not. */
  otherwise?: ReactNode;
  children: ReactNode;
}

/** Around a control that is no `ActionButton`, which sees to this itself. */
export function Allowed({ to, otherwise, children }: AllowedProps) {
  return useMay()(to) ? children : otherwise;
}
