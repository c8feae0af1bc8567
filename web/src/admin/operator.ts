import { mayAct, Operator } from "fairdeal-client/operator";
import type { KeyHolder, Role } from "fairdeal-client/operator";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { useLastValue, useLive } from "../design/live.ts";
import type { Pace } from "../design/live.ts";
import type { Load } from "../design/load.tsx";

const SERVER = new URL(".", location.href);
/** In the tab's storage, so that the key outlasts a reload and not the tab. */
const KEY_SLOT = `fairdeal.operator-key:${SERVER.pathname}`;

export function storedOperator(): Operator | null {
  const key = sessionStorage.getItem(KEY_SLOT);
  return key === null ? null : new Operator(SERVER.href, key);
}

/** Rejects unless the server takes the key. */
export async function signIn(key: string): Promise<Operator> {
  const operator = new Operator(SERVER.href, key);
  await operator.keys.own();
  sessionStorage.setItem(KEY_SLOT, key);
  return operator;
}

export function forgetKey(): void {
  sessionStorage.removeItem(KEY_SLOT);
}

interface Desk {
  readonly operator: Operator;
  readonly holder: KeyHolder;
  /** Rises with each action, so that whatever is on screen is read again. */
  readonly changes: number;
  /** Takes a sentence that tells what was done. */
  changed(this: void, outcome: string): void;
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  return useContext(DeskContext)!;
}

/** Whether the key may do what a role may. The console shows nothing else. */
export function useMay(role: Role): boolean {
  return mayAct(useDesk().holder.roles, [role]);
}

/** `useLive` that also reads again after each action. The last answer stays on screen meanwhile. */
export function useRead<Value>(
  read: (operator: Operator, signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[] = [],
  pace?: Pace<Value>,
): Load<Value> {
  const { operator, changes } = useDesk();
  return useLastValue(useLive((signal) => read(operator, signal), [changes, ...inputs], pace));
}
