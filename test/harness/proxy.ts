import { once } from "node:events";
import { connect, createServer } from "node:net";
import type { AddressInfo, Socket } from "node:net";

/** A TCP proxy in front of a test's server: a network that can be cut, silenced and listened to. */
export async function startProxy(targetUrl: string) {
  const sockets = new Set<Socket>();
  const proxy = {
    url: "",
    /** Where new connections go. Those that are open stay where they are, as when a name's address changes. */
    targetUrl,
    /** Everything that the server has sent. */
    received: [] as Buffer[],
    /** Added each way. */
    delayMs: 0,
    dropUp: false,
    dropDown: false,
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    async close() {
      proxy.cut();
      await once(server.close(), "close");
    },
  };
  const later = (send: () => void) => (proxy.delayMs > 0 ? setTimeout(send, proxy.delayMs) : send());
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({
      port: Number(new URL(proxy.targetUrl).port),
      host: "127.0.0.1",
      noDelay: true,
    });
    client.on("data", (data) => proxy.dropUp || later(() => upstream.write(data)));
    upstream.on("data", (data: Buffer) => {
      proxy.received.push(data);
      if (!proxy.dropDown) later(() => client.write(data));
    });
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(socket);
      socket.on("error", () => {});
      socket.on("close", () => {
        sockets.delete(socket);
        later(() => other.end());
      });
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  proxy.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return proxy;
}
