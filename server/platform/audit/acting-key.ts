import { AsyncLocalStorage } from "node:async_hooks";

/** The name of the operator's key whose request is being served, so that no feature can leave it out of the audit log. */
export const actingKey = new AsyncLocalStorage<string>();
