import { Bot } from "lucide-react";
import { useRouter } from "next/navigation";
import { Allowed } from "@/components/actions/allowed";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { Button, type ButtonProps } from "@/components/ui/button";

export function GuideLink({ onClick, ...props }: ButtonProps) {
  const [router, board] = [useRouter(), useBoard().name];
  return (
    <Allowed to="acceptOffer">
      <Button
        icon={Bot}
        {...props}
        onClick={(event) => {
          onClick?.(event);
          router.push(routes.setup(board));
        }}
      >
        Set up an agent
      </Button>
    </Allowed>
  );
}
