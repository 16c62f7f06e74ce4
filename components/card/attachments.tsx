import { Download, Paperclip } from "lucide-react";
import { useRef } from "react";
import type { Action } from "@/components/actions/action";
import { deleting } from "@/components/actions/action";
import { ActionButton } from "@/components/actions/perform";
import { STAYS_IN_TRASH } from "@/components/actions/trash";
import { api } from "@/components/data/api";
import { download, useAttach } from "@/components/data/files";
import { useMay } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import { FileInput } from "@/components/ui/file-input";
import { formatBytes } from "@/components/ui/text";
import type { Attachment } from "@/lib/board/attachment";
import { shorten } from "@/lib/board/words";
import type { CardDetail } from "@/lib/contract/views";
import { LIST_ROW, Section, ShortList } from "./section";

export function Attachments({ card: { id, status, attachments } }: { card: CardDetail }) {
  const picker = useRef<HTMLInputElement>(null);
  const { mutate, isPending } = useAttach(id);
  const attachable = useMay()("attachFile") && status !== "done";
  if (!attachable && attachments.length === 0) return null;
  function attach(files: File[]) {
    for (const file of files) mutate(file);
  }
  return (
    <Section title="Attachments" note={attachable ? "Its next run is given them" : undefined}>
      <ShortList items={attachments} keyOf={(attachment) => attachment.id}>
        {(attachment) => (
          <div className="flex items-center">
            <button
              type="button"
              title="Download"
              className={LIST_ROW}
              onClick={() => download(attachment.name, api.downloadAttachment({ id, attachment: attachment.id }))}
            >
              <Download className="text-faint" />
              <span className="truncate font-medium">{attachment.name}</span>
              <span className="ml-auto shrink-0 text-faint">{formatBytes(attachment.bytes)}</span>
            </button>
            <ActionButton
              action={removal(id, attachment)}
              variant="quiet"
              aria-label={`Remove ${attachment.name}`}
              className="mx-0.5"
            >
              {null}
            </ActionButton>
          </div>
        )}
      </ShortList>
      {attachable && (
        <>
          <FileInput ref={picker} onFiles={attach} />
          <Button icon={Paperclip} disabled={isPending} onClick={() => picker.current?.click()}>
            {isPending ? "Attaching…" : "Attach files"}
          </Button>
        </>
      )}
    </Section>
  );
}

function removal(id: string, { id: attachment, name }: Attachment): Action {
  const title = `Remove “${shorten(name, 80)}”?`;
  const text = `Later runs are not given it. ${STAYS_IN_TRASH}`;
  return deleting({ name: "removeAttachment", input: { id, attachment } }, title, text, "Remove");
}
