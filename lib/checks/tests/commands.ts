import { posix } from "node:path";

/** What a shell script mentions. It is read word by word, since Muster only needs to know what the script may touch. */
interface Mentions {
  words: string[];
  /** Files that it runs. */
  run: string[];
  /** Files that it has a program load first, or take its settings from. */
  loaded: string[];
  /** Files and folders that it only looks at. */
  inspected: string[];
  /** Folders that it changes to. */
  folders: string[];
}

const INTERPRETER = /^(\.|source|(ba|z|da)?sh|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl)$/;
const WRAPPER = /^(\w+=.*|env|exec|time|nice|npx|nyc|c8|cross-env|if|then|else|do|!)$/;
const INSPECTOR = /^(grep|rg|test|\[|cat|wc|ls|diff|cmp)$/;
const LOADING =
  /^(-r|-c|--(require|import|loader|experimental-loader|preload|file|config|setup[\w-]*|global-?[sS]etup|rcfile))$/;

export function mentionsIn(script: string): Mentions {
  const mentions: Mentions = { words: [], run: [], loaded: [], inspected: [], folders: [] };
  for (const command of script.replace(/^\s*#.*/gm, "").split(/[\n;&|()`]/)) {
    const words = command.split(/[\s"']+|(?<=^|\s)(--[\w-]+)=/).filter(Boolean);
    const [program = "", ...args] = words.slice(
      Math.max(
        0,
        words.findIndex((word) => !WRAPPER.test(word)),
      ),
    );
    const operands = args.filter((word, at) => !word.startsWith("-") && !LOADING.test(args[at - 1] ?? ""));
    mentions.words.push(...words, posix.basename(program));
    if (program === "cd") mentions.folders.push(...operands);
    else if (INSPECTOR.test(program)) mentions.inspected.push(...operands);
    else if (!INTERPRETER.test(posix.basename(program))) mentions.run.push(...(program.includes("/") ? [program] : []));
    else if (!args.some((word) => /^-[cemp]$/.test(word))) mentions.run.push(...operands.slice(0, 1));
    if (!INSPECTOR.test(program) && !/^(cp|rm|python[\d.]*|(ba)?sh)$/.test(program))
      mentions.loaded.push(...args.filter((_, at) => LOADING.test(args[at - 1] ?? "")));
  }
  return mentions;
}
