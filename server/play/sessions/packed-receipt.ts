// How a receipt is stored: unwrapped from base64, with one control character for each phrase that all receipts have.
// JSON holds no such characters, so any receipt comes back byte for byte, whatever its claims.

/** Stored receipts refer to these by their places, from 1. Add only at the end, and no more than 30. */
const PHRASES = [
  '{"alg":"EdDSA","typ":"fairdeal-receipt+jwt","kid":"',
  '"iss":"urn:uuid:',
  '"iss":"',
  '","sub":"',
  '","jti":"',
  '","iat":',
  ',"game":"',
  '","preset":"',
  '","mode":"ranked","contestId":null,"level":null',
  '","mode":"',
  '","contestId":',
  ',"level":',
  ',"outcome":"won","score":',
  ',"outcome":"lost","score":',
  ',"elapsedMs":',
  ',"finishedAt":',
  ',"externalId":"',
  ',"replayHash":"',
  ',"pack":"',
  '","levelId":"',
  '","stars":',
  ',"aids":{"hints":',
  ',"boosters":{',
];
const CODE = /[^ -\uffff]/g;
/** Goes between a packed receipt's three parts. It is the last control character. */
const JOINT = "\x1f";

export function packReceipt(receipt: string): string {
  const [header, claims, signature] = receipt.split(".");
  const packed = [header!, claims!].map((part) =>
    PHRASES.reduce(
      (text, phrase, index) => text.replace(phrase, String.fromCharCode(index + 1)),
      Buffer.from(part, "base64url").toString(),
    ),
  );
  return [...packed, signature].join(JOINT);
}

/** The receipt in a session's `receipt` column. The first release stored it as it is. */
export function receiptOf({ receipt }: { readonly receipt: string | null }): string | null {
  if (!receipt?.includes(JOINT)) return receipt;
  const [header, claims, signature] = receipt.split(JOINT);
  const parts = [header!, claims!].map((part) =>
    Buffer.from(part.replace(CODE, (code) => PHRASES[code.charCodeAt(0) - 1]!)).toString("base64url"),
  );
  return [...parts, signature].join(".");
}
