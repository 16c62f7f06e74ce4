import {
  autocompletion,
  type Completion,
  type CompletionContext,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Suggestion, suggest, type Vocabulary } from "./suggest";

const WORD = /\w[\w.-]*$/;

/** Each offer parses the whole text, which in a longer one would be felt between keys. Ctrl-Space still asks. */
const LONGEST_UNASKED = 50_000;

export function completion(vocabulary: () => Vocabulary) {
  function offer(context: CompletionContext) {
    const { state, pos, explicit } = context;
    const word = context.matchBefore(WORD);
    if (!explicit && (!word || state.doc.length > LONGEST_UNASKED)) return null;
    const from = word?.from ?? pos;
    const hasColon = state.sliceDoc(pos, pos + 1) === ":";
    const options = suggest(state.doc.toString(), from, pos, vocabulary()).map((each) => optionOf(each, hasColon));
    return { from, options, validFor: /^[\w.-]*$/ };
  }
  return autocompletion({ override: [offer], icons: false });
}

function optionOf({ label, kind, description }: Suggestion, hasColon: boolean): Completion {
  const option = { label, detail: description?.replaceAll("`", "") };
  if (kind === "value" || hasColon) return option;
  const insert = `${label}: `;
  return {
    ...option,
    // A key's values are offered as soon as the key is taken.
    apply(view, picked, from, to) {
      const selection = { anchor: from + insert.length };
      view.dispatch({ changes: { from, to, insert }, selection, annotations: pickedCompletion.of(picked) });
      startCompletion(view);
    },
  };
}
