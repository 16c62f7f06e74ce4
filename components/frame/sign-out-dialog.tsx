import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { Faults } from "@/components/create/faults";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

export function SignOutDialog({ onClose }: OverlayProps) {
  const { mutate, error } = useMutation({ mutationFn: signOut });
  return (
    <Dialog
      title="Sign this browser out?"
      onClose={onClose}
      onSubmit={() => mutate()}
      actions={<SubmitButton label="Sign out" icon={LogOut} />}
    >
      <p className="text-soft">
        The work goes on. To come back you will need a link with a token in it, and a sign-in link that was used once
        does not work again.
      </p>
      <Faults error={error} />
    </Dialog>
  );
}

async function signOut() {
  const response = await fetch("/sign-out", { method: "POST" }).catch(() => undefined);
  if (!response?.ok) throw new Error("The server did not answer, so you are still signed in. Try again.");
  // A new load forgets all that the page had read.
  window.location.assign("/");
}
