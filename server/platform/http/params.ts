import * as z from "zod";
import { idSchema, slugSchema } from "../../../shared/protocol/scalars.ts";

/** Of a path with `:id`. */
export const idParams = z.object({ id: idSchema });

/** Of a path with `:game`. */
export const gameParams = z.object({ game: slugSchema });
