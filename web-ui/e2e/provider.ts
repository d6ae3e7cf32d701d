import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** An OpenID Connect provider that signs in whoever `user` is at once, and refuses if there is nobody. */
export async function startProvider(clientId: string) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = { issuer: "", user: undefined as { email: string; groups: string[] } | undefined };
  let nonce: string | undefined;

  function idToken() {
    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: provider.issuer, aud: clientId, sub: provider.user?.email, iat, exp: iat + 600, nonce };
    const signed = `${encoded({ alg: "RS256", kid: "only" })}.${encoded({ ...claims, ...provider.user })}`;
    return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
  }

  const documents: Record<string, () => object> = {
    "/.well-known/openid-configuration": () => ({
      issuer: provider.issuer,
      authorization_endpoint: `${provider.issuer}/authorize`,
      token_endpoint: `${provider.issuer}/token`,
      jwks_uri: `${provider.issuer}/keys`,
      response_types_supported: ["code"],
      subject_types_supported: ["public"],
      id_token_signing_alg_values_supported: ["RS256"],
    }),
    "/keys": () => ({ keys: [{ ...publicKey.export({ format: "jwk" }), kid: "only" }] }),
    "/token": () => ({ token_type: "Bearer", access_token: "unused", id_token: idToken() }),
  };

  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", provider.issuer);
    const document = documents[pathname];
    if (document)
      return response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(document()));
    const asked = Object.fromEntries(searchParams);
    nonce = asked.nonce;
    const answer = new URLSearchParams({ state: asked.state ?? "" });
    answer.set(provider.user ? "code" : "error", provider.user ? "granted" : "access_denied");
    return response.writeHead(303, { Location: `${asked.redirect_uri}?${answer}` }).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  provider.issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return provider;
}
