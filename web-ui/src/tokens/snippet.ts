/** In ASCII, so that it means the same whatever encoding the source file is compiled with. */
function javaString(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function javaSnippet(service: string, server: string): string {
  return `Reprise reprise = Reprise.builder()
    .service(${javaString(service)})
    .server(${javaString(server)})
    .token(System.getenv("REPRISE_TOKEN"))
    .build();

// Then wrap the calls to each target, such as:
// Stock stock = reprise.target("inventory").call(() -> client.stock(sku));`;
}

export function shellSnippet(secret: string): string {
  return `export REPRISE_TOKEN='${secret.replaceAll("'", "'\\''")}'`;
}
