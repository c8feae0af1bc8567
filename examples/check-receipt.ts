// A studio's back end checks a receipt before it pays a reward. It needs `jose` and nothing of Fairdeal's.
//
//   node examples/check-receipt.ts SERVER_URL ISSUER RECEIPT
import { createRemoteJWKSet, jwtVerify } from "jose";

const [serverUrl, issuer, receipt] = process.argv.slice(2);
if (!serverUrl || !issuer || !receipt) throw new Error("Usage: check-receipt.ts SERVER_URL ISSUER RECEIPT");

// Keep one for the life of the process. It fetches again when it meets a new key, at most once a second.
const keys = createRemoteJWKSet(new URL("/.well-known/jwks.json", serverUrl), { cooldownDuration: 1000 });

const { payload } = await jwtVerify(receipt, keys, {
  issuer,
  algorithms: ["EdDSA"],
  typ: "fairdeal-receipt+jwt",
});

// Practice has receipts too, and there a player has hints and may bring a level of their own.
if (payload.mode === "practice") throw new Error("Practice earns no reward.");

// A receipt can be shown any number of times, so store `jti` under a unique key when you pay.
const { jti, externalId, sub, game, outcome, score } = payload;
console.log(JSON.stringify({ session: jti, user: externalId ?? sub, game, outcome, score }));
