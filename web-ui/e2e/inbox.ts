import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

type Message = { status: string; commonAnnotations: Record<string, string> };

/** A webhook receiver on loopback, so that a test follows the links that people are really sent. */
export async function openInbox() {
  const messages: Message[] = [];
  const server = createServer(async (request, response) => {
    messages.push((await json(request)) as Message);
    response.writeHead(204).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    messages,
    /** One of the links of the first message. */
    link: (name: string) => messages[0]?.commonAnnotations[`${name}_url`] ?? `no ${name} link`,
  };
}
