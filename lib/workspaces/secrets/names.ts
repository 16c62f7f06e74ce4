import { basename, dirname, sep } from "node:path";
import picomatch from "picomatch";

/** Files of NAME=value lines. */
export const OF_VARIABLES = [
  ".env",
  ".env.*",
  ".env-*",
  "*.env",
  ".envrc",
  ".flaskenv",
  ".dev.vars",
  ".dev.vars.*",
  ".npmrc",
];
export const OF_KEYS = ["id_{rsa,dsa,ecdsa,ed25519}*", "*.{pem,key,p8,p12,pfx,ppk,jks,keystore}"];
export const OF_LOGINS = [
  "{.,_}netrc",
  ".{git-credentials,pypirc,pgpass,my.cnf,htpasswd,vault-token,s3cfg}",
  "{credentials,.credentials,secrets,.secrets}.{json,yaml,yml,toml}",
  "{client_secret,service-account,service_account,serviceAccount}*.json",
  "{auth,local.settings}.json",
  "kubeconfig",
  "*.{tfvars,tfstate,tfstate.backup}",
];
export const WITH_FOLDER = [".aws/credentials", ".docker/config.json", ".kube/config"];
/** These have such a name, and are made to be shown. */
export const PUBLIC = ["{*.,}{example,sample,template,tpl,dist,defaults,schema}{,.*}", "*.pub", "cacert.pem"];

const [holdsVariables, holdsOthers, isInStore, isPublic] = [
  matcher(OF_VARIABLES),
  matcher([...OF_KEYS, ...OF_LOGINS]),
  matcher(WITH_FOLDER),
  matcher(PUBLIC),
];

export function isEnvFile(path: string): boolean {
  // Every run asks this of hundreds of files, and the first test is much the cheapest.
  return (
    /env|vars|npmrc/i.test(path.slice(path.lastIndexOf("/") + 1)) &&
    holdsVariables(basename(path)) &&
    !isPublic(basename(path))
  );
}

/** Whether a file of this name usually holds credentials. A remote's address in git's config may have a password. */
export function namesCredentials(path: string): boolean {
  const name = basename(path);
  if (name.toLowerCase() === "config" && path.toLowerCase().split(sep).includes(".git")) return true;
  return (
    (holdsVariables(name) || holdsOthers(name) || isInStore(`${basename(dirname(path))}/${name}`)) && !isPublic(name)
  );
}

function matcher(globs: string[]): (name: string) => boolean {
  return picomatch(globs, { dot: true, nocase: true });
}
