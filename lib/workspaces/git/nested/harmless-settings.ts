import type { Setting } from "../private-config";

/**
 * The settings that `git init`, `clone` and everyday commands write. The safe ones are listed, because git keeps adding
 * settings that name a program.
 */
const HARMLESS = [
  /^core\.(repositoryformatversion|bare|filemode|logallrefupdates|ignorecase|precomposeunicode|symlinks)$/,
  /^core\.(autocrlf|eol|sparsecheckout|sparsecheckoutcone)$/,
  /^extensions\.\w+$/,
  /^remote\..+\.(url|pushurl|fetch|push|tagopt|mirror|promisor|partialclonefilter)$/,
  /^branch\..+\.(remote|pushremote|merge|rebase)$/,
  /^submodule\.(.+\.url|(.+\.)?active)$/,
  /^(user\.(name|email)|init\.defaultbranch|pull\.(rebase|ff)|gc\.auto|lfs\.repositoryformatversion)$/,
];

export function isHarmless([key, value]: Setting): boolean {
  return HARMLESS.some((pattern) => pattern.test(key)) && !value.startsWith("ext::");
}
