import { connect } from "fairdeal-client";
import type { Client, GameName, Session } from "fairdeal-client";
import { sql } from "kysely";
import { isShared } from "../server/platform/database/dialect.ts";
import type { Db } from "../server/platform/database/store.ts";
import { solver } from "../shared/games/ball-sort/solver.ts";
import { Deployment } from "./features/deployment.ts";
import { inParallel } from "./in-parallel.ts";
import { Chance } from "./players/chance.ts";
import { playAtPace, storedDeal, wholeGame } from "./real-play/players.ts";
import { examined } from "./real-play/round.ts";
import { figure, markdownTable, mean } from "./report.ts";

const STARTS_AT_ONCE = 8;
/** What every game adds, and what a player's first game in each period adds. */
const KEPT = { game: ["sessions", "ledger"], boards: ["board_entries", "board_spans"] };

interface Size {
  readonly name: string;
  readonly rows: number;
  readonly indexes: number;
}

/** The bytes of each table's pages, with the space of dead rows given back. */
async function sizesOf(db: Db): Promise<Size[]> {
  if (!isShared(db)) {
    await sql`vacuum`.execute(db);
    const { rows } = await sql<Size>`
      select tbl_name as name, sum(pgsize * (type = 'table')) as rows, sum(pgsize * (type = 'index')) as indexes
      from dbstat join sqlite_schema using (name) group by tbl_name`.execute(db);
    return rows;
  }
  await sql`vacuum full ${sql.join(Object.values(KEPT).flat().map(sql.table))}`.execute(db);
  const { rows } = await sql<Size>`
    select relname as name, pg_table_size(relid) as rows, pg_indexes_size(relid) as indexes
    from pg_stat_user_tables`.execute(db);
  return rows;
}

/** Each plays one ranked game to its end. Gives the games' lengths. */
async function playOnce(
  deployment: Deployment,
  clients: readonly Client[],
  chance: Chance,
): Promise<number[]> {
  const sessions = await inParallel(
    clients.length,
    STARTS_AT_ONCE,
    async (n) => (await clients[n]!.play(solver.game.name as GameName, { mode: "ranked" })) as Session,
  );
  const lengths = await Promise.all(
    sessions.map(async (session) => {
      const line = wholeGame(
        solver,
        await storedDeal(deployment.store.db, solver, session.id),
        chance.random,
      );
      await playAtPace(session, line, chance);
      await session.finished;
      return line.length;
    }),
  );
  await examined(deployment);
  return lengths;
}

function measure(postgres: string, games: number): Promise<string[]> {
  return Deployment.with(postgres, async (deployment) => {
    await deployment.start({ FAIRDEAL_AUTO_HOLD: "false" });
    const clients = await inParallel(games, STARTS_AT_ONCE, () => connect(deployment.server.url));
    const before = await sizesOf(deployment.store.db);
    const lengths = await playOnce(deployment, clients, new Chance("storage"));
    await Promise.all(clients.map((client) => client.close()));
    await deployment.stop();
    const after = await sizesOf(deployment.store.db);
    function growth(tables: readonly string[], part: "rows" | "indexes"): number {
      const total = (sizes: readonly Size[]): number =>
        sizes.reduce((sum, size) => sum + (tables.includes(size.name) ? size[part] : 0), 0);
      return (total(after) - total(before)) / games;
    }
    const [rows, indexes] = [growth(KEPT.game, "rows"), growth(KEPT.game, "indexes")];
    const boards = growth(KEPT.boards, "rows") + growth(KEPT.boards, "indexes");
    return [
      postgres ? "Postgres" : "SQLite",
      ...[mean(lengths), rows, indexes, rows + indexes, boards].map(figure),
    ];
  });
}

/** The disk that finished games take for good. */
export async function benchStorage({ quick }: { quick: boolean }): Promise<string> {
  const games = quick ? 300 : 2000;
  const rows = [await measure("", games)];
  if (process.env.TEST_DATABASE_URL) rows.push(await measure(process.env.TEST_DATABASE_URL, games));
  return [
    markdownTable(
      [
        "Database",
        "Actions",
        "Bytes of rows",
        "Of indexes",
        "A game in all",
        "A player's four board entries",
      ],
      rows,
    ),
    `${figure(games)} simulated players each play one ranked game of Ball Sort. Sizes are of whole pages, after a vacuum.`,
  ].join("\n\n");
}
