import type { Feature } from "../core.ts";
import { ApiError } from "../http/api-error.ts";
import type { Services } from "../services.ts";

export interface Admin extends Feature {
  authenticate(token: string | undefined, address: string): Promise<void>;
}

export async function createAdmin({ core }: Pick<Services, "core">): Promise<Admin> {
  return {
    async authenticate(token) {
      if (token === undefined || token !== core.settings.operatorKey) throw new ApiError("operator.refused");
    },
    routes: [],
  };
}
