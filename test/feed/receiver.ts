import { once } from "node:events";
import { createServer } from "node:http";
import type { ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { until } from "../harness/wait.ts";

/** A studio's endpoint on loopback. It verifies each message with the convention's own library. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const message = new Webhook(receiver.secret).verify(await text(request), request.headers);
    receiver.messages.push({ ...message, id: request.headers["webhook-id"], path: request.url });
    receiver.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}`,
    secret: "",
    messages: [],
    answer: (response: ServerResponse): unknown => response.end(),
    async subscribe(operator, { path = "/", ...options } = {}) {
      const webhook = await operator.webhooks.create({ url: receiver.url + path, ...options });
      receiver.secret = webhook.secret;
      return webhook;
    },
    got: (count: number) => until(() => receiver.messages.length >= count && receiver.messages),
    stop: () => server.close().closeAllConnections(),
  };
  return receiver;
}
