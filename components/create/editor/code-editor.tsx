import { acceptCompletion, closeCompletion, currentCompletions } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Text, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, tooltips } from "@codemirror/view";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { z } from "zod";
import type { Fault } from "@/lib/board/refusal";
import { completion } from "./completion";
import type { Vocabulary } from "./suggest";
import { theme } from "./theme";

interface CodeEditorProps {
  label: string;
  text: string;
  example: string;
  /** Without it, the text can only be read. */
  onText?: (text: string) => void;
  schema: z.ZodType;
  profiles: Vocabulary["profiles"];
  faults: Fault[] | undefined;
  takesFocus?: boolean;
}

const KEYS = keymap.of([
  // It sends the form, and so must not also add a line.
  { key: "Mod-Enter", run: () => true },
  // With no list open, Tab is left to the browser, and leaves the editor.
  { key: "Tab", run: acceptCompletion },
  ...defaultKeymap,
  ...historyKeymap,
]);

export function CodeEditor({ label, text, example, onText, schema, profiles, faults, takesFocus }: CodeEditorProps) {
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const report = useEffectEvent((typed: string) => onText?.(typed));
  const currentProfiles = useEffectEvent(() => profiles);

  const open = useEffectEvent((parent: HTMLElement) => {
    const json = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
    const extensions = [
      ...[lineNumbers(), history(), yaml(), bracketMatching(), placeholder(example), theme, KEYS],
      completion(() => ({ schema: json, profiles: currentProfiles() })),
      // The body of a dialog scrolls, and would cut them off.
      tooltips({ parent: parent.closest<HTMLElement>("[role=dialog]") ?? undefined }),
      EditorView.editable.of(onText !== undefined),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote)))
          report(state.doc.toString());
      }),
    ];
    const view = new EditorView({ parent, doc: text, extensions });
    if (takesFocus) view.focus();
    return view;
  });

  useLayoutEffect(() => {
    if (!box.current) return;
    const view = open(box.current);
    editor.current = view;
    // A dialog hears Escape before the editor does, and stays open only if the key has been dealt with.
    const closeList = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || currentCompletions(view.state).length === 0) return;
      closeCompletion(view);
      event.preventDefault();
    };
    window.addEventListener("keydown", closeList, true);
    return () => {
      window.removeEventListener("keydown", closeList, true);
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.eq(view.state.toText(text))) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(setDiagnostics(view.state, faults?.flatMap((fault) => markOf(fault, view.state.doc)) ?? []));
  }, [faults]);

  return <div ref={box} className="h-full" />;
}

function markOf({ line, message }: Fault, doc: Text): Diagnostic[] {
  if (line === undefined || line < 1) return [];
  const { to, text } = doc.line(Math.min(line, doc.lines));
  return [{ from: to - text.trimStart().length, to, severity: "error", message }];
}
