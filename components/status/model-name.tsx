/** The model that really answered last. */
export function ModelName({ model, fallback }: { model: string; fallback: boolean }) {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <span title={model} className="truncate">
        {model}
      </span>
      {fallback && (
        <span
          title="The first choice of model could not answer."
          className="shrink-0 rounded bg-current/10 px-1 font-medium text-amber text-xs"
        >
          fallback
        </span>
      )}
    </span>
  );
}
