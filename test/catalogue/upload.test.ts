import { expect, test } from "@jest/globals";
import { gather } from "../../server/platform/http/upload.ts";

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
