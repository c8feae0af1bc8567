import { Readable } from "node:stream";
import { expect, test } from "@jest/globals";
import { gather, readUpload } from "../../server/platform/http/upload.ts";

test("pieces are gathered in order, even where they part a character", async () => {
  const bytes = Buffer.from("关卡");
  const gathered = await gather(["é", bytes.subarray(0, 2), "", bytes.subarray(2)], 8);
  expect(Buffer.from(gathered).toString()).toBe("é关卡");
});

test("one byte too many is refused, once all has been read", async () => {
  const pieces = ["12345678", "9", ""].values();
  await expect(gather(pieces, 8)).rejects.toMatchObject({ code: "request.too_large" });
  expect(pieces.next().done).toBe(true);
});

test("a host app's body is taken only if the host has read the request", async () => {
  // Express 4's parsers leave an empty object on a request of a type that they pass over.
  const request = Object.assign(Readable.from(['{"games":{}}']), { body: {} });
  const read = async () => Buffer.from(await readUpload(request, 100)).toString();
  expect(await read()).toBe('{"games":{}}');
  request.body = { parsed: true };
  expect(await read()).toBe('{"parsed":true}');
});
