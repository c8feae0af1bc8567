/** Each code's HTTP status and default message. 429 and 503 mean that the same request may succeed later. */
export type ErrorTable = Readonly<Record<string, readonly [status: number, message: string]>>;
