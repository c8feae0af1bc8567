import type { Core } from "../platform/core.ts";
import type { Db } from "../platform/database/store.ts";
import { MINUTE_MS } from "../platform/time/durations.ts";
import type { DossierKey } from "./dossiers.ts";
import { learn } from "./evidence/norms.ts";
import type { Norms, Vote } from "./evidence/norms.ts";

type Preset = Pick<DossierKey, "game" | "preset">;

const RELEARN_AFTER_MS = 10 * MINUTE_MS;
/** Ids are random, so the first so many are a fair sample. */
const MOST_VOTES = 2000;
/** A household's worth. Accounts are free, but addresses are not. */
const VOTES_PER_ADDRESS = 3;

/** What a server has learnt of each preset's people. Every node learns for itself, from the same dossiers. */
export class Population {
  readonly #core: Core;
  readonly #learnt = new Map<string, { readonly at: number; readonly norms: Promise<Norms> }>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** The same object until it has learnt again. Never call it inside a transaction. */
  normsOf(preset: Preset): Promise<Norms> {
    const key = `${preset.game} ${preset.preset}`;
    const at = this.#core.clock.now();
    const known = this.#learnt.get(key);
    if (known !== undefined && Math.abs(at - known.at) < RELEARN_AFTER_MS) return known.norms;
    const norms = this.votesOf(this.#core.store.db, preset).then(learn);
    this.#learnt.set(key, { at, norms });
    norms.catch(() => this.#learnt.delete(key));
    return norms;
  }

  async votesOf(db: Db, { game, preset }: Preset): Promise<Vote[]> {
    const rows = await db
      .selectFrom("dossiers")
      .innerJoin("players", "players.id", "player_id")
      .select(["player_id", "source", "vote"])
      .where("game", "=", game)
      .where("preset", "=", preset)
      .where("vote", "is not", null)
      .where("banned_at", "is", null)
      .orderBy("player_id")
      .limit(MOST_VOTES)
      .execute();
    const { addressLimits } = this.#core.settings;
    const voters = Map.groupBy(rows, ({ source, player_id }) => (addressLimits && source) || player_id);
    return [...voters.values()]
      .flatMap((neighbours) => neighbours.slice(0, VOTES_PER_ADDRESS))
      .map(({ vote }) => JSON.parse(vote!) as Vote);
  }
}
