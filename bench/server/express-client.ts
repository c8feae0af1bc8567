import type { Enrol } from "./contender.ts";
import { drawerAt } from "./http-client.ts";

/** The same requests as Fairdeal gets, with a token and an id of the same lengths. */
export const enrol: Enrol = async (url) => async () => drawerAt(url, "t".repeat(65), "s".repeat(16));
