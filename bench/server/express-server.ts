import express from "express";

/** A real reply of Fairdeal's. */
const reply = JSON.parse(process.env["BENCH_REPLY"]!) as object;

express()
  // Fairdeal hashes no reply either.
  .disable("etag")
  .post("/v1/sessions/:id/actions", express.json(), (request, response) => {
    response.json({ ...reply, seq: (request.body as { seq: number }).seq });
  })
  .listen(Number(process.env["PORT"])).keepAliveTimeout = 65_000;
