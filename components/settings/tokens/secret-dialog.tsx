import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { CopyBlock } from "@/components/ui/copy-block";
import { Dialog } from "@/components/ui/dialog";
import { shorten } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";

export function SecretDialog({
  made: { name, token, link },
  onClose,
}: OverlayProps & { made: OutputOf<"createToken"> }) {
  return (
    <Dialog
      wide
      title={`The ${link ? "sign-in link" : "token"} for ${shorten(name, 60)}`}
      onClose={onClose}
      onSubmit={onClose}
      actions={<SubmitButton label="Done" />}
    >
      <p className="text-soft">Copy it now. Muster keeps only its hash, and cannot show it again.</p>
      <CopyBlock what={link ? "the link" : "the token"}>
        {link ? new URL(link, window.location.origin).href : token}
      </CopyBlock>
      <p className="text-faint text-sm">
        {link
          ? "It signs one browser in, within the hour. Do not open it here: it would replace your own sign-in."
          : "A program sends it as a bearer token. The muster command reads it from MUSTER_TOKEN."}
      </p>
    </Dialog>
  );
}
