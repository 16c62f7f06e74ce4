import { Columns3 } from "lucide-react";
import { setParam } from "@/components/navigation/params";
import { Button, type ButtonProps } from "@/components/ui/button";

/** Opens the candidates of the card with this id side by side. */
export function CompareButton({ id, children = "Compare…", ...props }: ButtonProps & { id: string }) {
  return (
    <Button icon={Columns3} onClick={() => setParam("compare", id)} {...props}>
      {children}
    </Button>
  );
}
