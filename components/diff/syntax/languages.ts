/** Each language's extensions and whole file names, in lower case. */
const FILES = {
  bash: ".sh .bash .zsh .ksh .bashrc .zshrc",
  c: ".c .h",
  clojure: ".clj .cljs .cljc .edn",
  cmake: ".cmake cmakelists.txt",
  cpp: ".cpp .cc .cxx .hpp .hh .hxx .cu",
  csharp: ".cs",
  css: ".css",
  dart: ".dart",
  diff: ".diff .patch",
  dockerfile: "dockerfile containerfile",
  elixir: ".ex .exs",
  erlang: ".erl .hrl",
  fsharp: ".fs .fsx",
  go: ".go",
  graphql: ".graphql .gql",
  groovy: ".groovy .gradle jenkinsfile",
  haskell: ".hs",
  ini: ".toml .ini .cfg .editorconfig cargo.lock poetry.lock uv.lock",
  java: ".java",
  javascript: ".js .jsx .mjs .cjs",
  json: ".json .jsonc .json5 .jsonl .ipynb .webmanifest",
  julia: ".jl",
  kotlin: ".kt .kts",
  latex: ".tex .sty",
  less: ".less",
  lua: ".lua",
  makefile: "makefile gnumakefile .mk",
  markdown: ".md .mdx .markdown",
  nix: ".nix",
  objectivec: ".m .mm",
  ocaml: ".ml .mli",
  perl: ".pl .pm",
  php: ".php",
  powershell: ".ps1 .psm1",
  protobuf: ".proto",
  python: ".py .pyi .pyw .bzl",
  r: ".r",
  ruby: ".rb .rake .gemspec gemfile rakefile",
  rust: ".rs",
  scala: ".scala .sbt",
  scss: ".scss",
  sql: ".sql",
  swift: ".swift",
  typescript: ".ts .tsx .mts .cts",
  xml: ".html .htm .xml .svg .vue .svelte .xsd .plist .csproj",
  yaml: ".yaml .yml",
};

export type Language = keyof typeof FILES;

const LANGUAGES = new Map(
  Object.entries(FILES).flatMap(([language, names]) => names.split(" ").map((name) => [name, language as Language])),
);

/** By its whole name, or else its extension, or else its first part, as for Dockerfile.dev. */
export function languageOf(path: string): Language | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const parts = name.split(".");
  const extension = parts.length > 1 ? `.${parts.at(-1)}` : "";
  return LANGUAGES.get(name) ?? LANGUAGES.get(extension) ?? LANGUAGES.get(parts[0] ?? "");
}
