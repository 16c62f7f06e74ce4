import { useState } from "react";
import { Allowed } from "@/components/actions/allowed";
import { useNotes } from "@/components/data/notes";
import { Button } from "@/components/ui/button";
import { CommentBox, CommentRow } from "./comments";
import { Section } from "./section";

const NOTES_AT_FIRST = 5;

export function SharedNotes({ swarmId }: { swarmId: string }) {
  const { data: notes = [], error } = useNotes(swarmId);
  const [shown, setShown] = useState(NOTES_AT_FIRST);
  return (
    <Section title="Shared notes" note="Every card of the swarm can read them">
      {error && <p className="text-faint">{error.message}</p>}
      {notes.length > shown && (
        <Button onClick={() => setShown(shown * 4)}>Show earlier notes ({notes.length - shown} left)</Button>
      )}
      <ol className="space-y-3 py-1 empty:hidden">
        {notes.slice(-shown).map(({ id, author, card, text, at }) => (
          <CommentRow key={id} comment={{ author: { ...author, name: card?.key ?? author.name }, text, at }} />
        ))}
      </ol>
      <Allowed to="addNote">
        <CommentBox verb="addNote" id={swarmId} noun="note" label="Add the note" />
      </Allowed>
    </Section>
  );
}
