import type { JSX } from "preact";
import { ONCE } from "../design/live.ts";
import { Loaded } from "../design/load.tsx";
import { When } from "../parts/time.tsx";
import { navigate } from "../shell/router.ts";
import { BlockedWords } from "./blocked-words.tsx";
import { AccountBadge, PlayerLink } from "./labels.tsx";
import { useMay, useRead } from "./operator.ts";
import { Page } from "./page.tsx";
import { paths } from "./paths.ts";
import { Records } from "./records.tsx";

const SHOWN = 50;

export function PlayerSearch({ text }: { text: string }): JSX.Element {
  // A search may read through every player, so only the plain list is kept up to date.
  const found = useRead(
    (operator, signal) => operator.findPlayers(text, { limit: SHOWN, signal }),
    [text],
    text ? ONCE : undefined,
  );
  function search(event: SubmitEvent): void {
    event.preventDefault();
    navigate(paths.search(new FormData(event.currentTarget as HTMLFormElement).get("text") as string));
  }
  return (
    <Page title="Players">
      <form class="search" role="search" onSubmit={search}>
        <label class="field">
          Any part of a name, a player's id, or your own id for them
          <input
            key={text}
            name="text"
            type="search"
            defaultValue={text}
            maxLength={512}
            autocomplete="off"
          />
        </label>
        <button class="button primary">Search</button>
      </form>
      <div class="card stack">
        <Loaded load={found} waiting="Searching">
          {(players) => (
            <>
              <Records
                rows={players}
                keyOf={({ id }) => id}
                empty="No player matches."
                columns={{
                  Name: ({ id, name }) => <PlayerLink id={id} name={name} />,
                  "Signs in as": ({ claimedName }) => claimedName && <bdi>{claimedName}</bdi>,
                  Account: (player) => <AccountBadge player={player} />,
                  Id: ({ id }) => <code>{id}</code>,
                  Joined: ({ createdAt }) => <When at={createdAt} />,
                }}
              />
              {players.length === SHOWN && (
                <p class="muted">These are the first {SHOWN}. Type more to narrow them down.</p>
              )}
            </>
          )}
        </Loaded>
      </div>
      {useMay("moderate") && <BlockedWords />}
    </Page>
  );
}
