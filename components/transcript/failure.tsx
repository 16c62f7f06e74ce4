import { WithCode } from "@/components/ui/code";
import { printable, withNothingHidden } from "@/components/ui/text";
import { Log } from "./log";

/** A line that says how a command failed, and after it the part of its output that says why. */
export function Failure({ text }: { text: string }) {
  const [sentence = "", ...lines] = printable(text).trimEnd().split("\n");
  return (
    <div className="space-y-1.5 **:[[role=log]]:max-h-36">
      <p className="wrap-anywhere">
        <WithCode>{withNothingHidden(sentence)}</WithCode>
      </p>
      {lines.length > 0 && (
        <Log tall={false}>
          <pre className="wrap-anywhere whitespace-pre-wrap font-mono">{lines.join("\n")}</pre>
        </Log>
      )}
    </div>
  );
}
