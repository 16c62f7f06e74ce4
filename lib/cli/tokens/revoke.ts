import { connect } from "../connect";
import { printable } from "../terminal";

export async function revoke(name: string, { json }: { json?: boolean }): Promise<void> {
  const token = await (await connect()).client.revokeToken({ name });
  console.log(json ? JSON.stringify(token, null, 2) : printable(`The token "${token.name}" is revoked.`));
}
