import { readFileSync } from "node:fs";
import tls from "node:tls";
import { messageOf, Refusal } from "../board/refusal";

/** Node reads only the first of these, only as it starts, and merely warns if it cannot. */
const VARIABLES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"];

export interface CertificateFile {
  variable: string;
  path: string;
}

export function certificateFilesIn(env: NodeJS.ProcessEnv): CertificateFile[] {
  return VARIABLES.flatMap((variable) => (env[variable] ? { variable, path: env[variable] } : []));
}

/** Node's own authorities and those in the files. Given as a plain list, all would be parsed for each connection. */
export function trusting(files: CertificateFile[]): tls.SecureContext | undefined {
  if (files.length === 0) return undefined;
  // From Node 22.15 this also has the system's, if Node was told to use them.
  const { getCACertificates = () => tls.rootCertificates } = tls as { getCACertificates?: () => string[] };
  return tls.createSecureContext({ ca: [...getCACertificates(), ...files.map(read)] });
}

function read({ variable, path }: CertificateFile): string {
  try {
    const text = readFileSync(path, "utf8");
    if (!text.includes("CERTIFICATE-----")) throw new Error("it holds no certificate");
    return text;
  } catch (error) {
    const fix = "Give the path of a PEM file, or unset it.";
    throw new Refusal("bad_input", `${variable} names a file that cannot be used: ${messageOf(error)}. ${fix}`);
  }
}
