import type { MatchInfo } from "fairdeal-client";
import type { JSX } from "preact";
import { Notice } from "../../design/notice.tsx";
import { t } from "../../language/text.ts";
import { Field, Form } from "../../parts/form.tsx";
import { PagedList } from "../../parts/paged-list.tsx";
import { Heading, Panel } from "../../parts/panel.tsx";
import { Thumbnail } from "../../parts/thumbnail.tsx";
import { noticeSignOut, useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { MatchRow } from "./match-row.tsx";

const MATCHES_SHOWN = 10;

export function MatchesPage(): JSX.Element {
  const { client, games } = useConnection();
  return (
    <div class="page">
      <Heading title={t("Matches")} lead={t("Duels for a rating, and private matches among friends.")} />
      <div class="columns side-first">
        <div class="stack">
          <Panel title={t("Start one")} icon="duel">
            <div class="game-links">
              {games
                .filter(({ presets }) => presets.length > 0)
                .map((game) => (
                  <a key={game.name} href={paths.game(game.name)}>
                    <Thumbnail game={game} />
                    {game.title}
                  </a>
                ))}
            </div>
          </Panel>
          <Panel title={t("Join friends")} icon="link">
            <Form action={t("Join")} onSubmit={async (field) => navigate(pathOf(field("code")))}>
              <Field label={t("Invite code or link")} name="code" autocomplete="off" pattern=".*[^\s\/].*" />
            </Form>
          </Panel>
        </div>
        <Panel title={t("Your matches")} icon="clock">
          <PagedList<MatchInfo>
            waiting={t("Loading your matches")}
            read={async (page) => {
              const { matches, next } = await client.matches
                .list({ ...page, limit: MATCHES_SHOWN })
                .catch(noticeSignOut);
              return { items: matches, next };
            }}
            empty={
              <Notice
                kind="empty"
                title={t("No matches yet")}
                text={t("Choose a game, then a duel or a private match.")}
              />
            }
          >
            {(match) => <MatchRow key={match.id} match={match} />}
          </PagedList>
        </Panel>
      </div>
    </div>
  );
}

/** A link says whether it is to play or to watch. Anything else is a code to play. */
function pathOf(invitation: string): string {
  const [, page = "join", code = invitation] = /\/(join|watch)\/([\w-]+)[^/]*\/?\s*$/i.exec(invitation) ?? [];
  return page.toLowerCase() === "watch" ? paths.watch(code) : paths.lobby(code.trim());
}
