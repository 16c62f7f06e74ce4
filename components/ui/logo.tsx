export function Logo() {
  return (
    <svg aria-hidden viewBox="0 0 32 32" className="size-5 shrink-0">
      <rect width={32} height={32} rx={8} className="fill-accent-solid" />
      <path d="M9.5 10v12M16 10v6.5M22.5 10v12" stroke="#fff" strokeWidth={3.5} strokeLinecap="round" />
    </svg>
  );
}
