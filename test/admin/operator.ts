import { Operator } from "fairdeal-client/operator";
import { OPERATOR_KEY } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

export function operatorOf({ url }: { url: string }) {
  return new Operator(url, OPERATOR_KEY);
}

/** Every route that is under /v1/admin or takes the operator key, from the server's description of itself. */
export async function operatorRoutes(server: TestServer) {
  const { paths } = (await server.http("GET", "/v1/openapi.json")).body;
  return Object.entries(paths)
    .flatMap(([path, operations]) =>
      Object.entries(operations).map(([method, { security, responses }]) => ({
        method: method.toUpperCase(),
        path,
        takesKey: security.some((scheme) => "operator" in scheme),
        exports: "text/csv" in responses[200].content,
      })),
    )
    .filter(({ path, takesKey }) => takesKey || path.startsWith("/v1/admin"));
}

export function withId(path: string, id: string) {
  return path
    .replace(/\{(id|name)\}/, id)
    .replace("{game}", "ball-sort")
    .replace("{league}", "weekly");
}
