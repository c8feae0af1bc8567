import { AccountPage } from "../pages/account/account-page.tsx";
import { RecoverPage, SignInPage } from "../pages/account/sign-in-page.tsx";
import { BoardsPage } from "../pages/boards/boards-page.tsx";
import { DailyPage } from "../pages/daily/daily-page.tsx";
import { GamePage } from "../pages/game/game-page.tsx";
import { HomePage } from "../pages/home/home-page.tsx";
import { LeaguePage } from "../pages/leagues/league-page.tsx";
import { PackBoardPage } from "../pages/levels/pack-board-page.tsx";
import { PackPage } from "../pages/levels/pack-page.tsx";
import { LobbyPage } from "../pages/matches/lobby-page.tsx";
import { MatchesPage } from "../pages/matches/matches-page.tsx";
import { ProfilePage } from "../pages/profile/profile-page.tsx";
import { ReplayFilePage, ReplayPage } from "../pages/replay/replay-page.tsx";
import { TournamentPage } from "../pages/tournaments/tournament-page.tsx";
import { TournamentsPage } from "../pages/tournaments/tournaments-page.tsx";
import { WithGame } from "../parts/game-choice.tsx";
import { PlayPage } from "../play/play-page.tsx";
import { Connected } from "./connected.tsx";
import type { Route } from "./router.ts";

export const ROUTES: readonly Route[] = [
  { path: "/", render: () => <HomePage /> },
  { path: "/play/:id?", fullScreen: true, render: ({ id }) => <PlayPage id={id} /> },
  { path: "/sign-in", render: () => <SignInPage /> },
  { path: "/recover", render: () => <RecoverPage /> },
  ofGame("/games/:game", GamePage),
  ofGame("/daily/:game?", DailyPage),
  ofGame("/boards/:game?", BoardsPage, { evenIfRetired: true }),
  connected("/games/:game/:pack", ({ game, pack }) => <PackPage game={game!} pack={pack!} />),
  connected("/boards/:game/:pack", ({ game, pack }, query) => (
    <PackBoardPage game={game!} pack={pack!} query={query} />
  )),
  connected("/matches", () => <MatchesPage />),
  connected("/join/:code", ({ code }) => <LobbyPage key={code} code={code!} watching={false} />),
  connected("/watch/:code", ({ code }) => <LobbyPage key={code} code={code!} watching />),
  connected("/league/:name?", ({ name }, query) => <LeaguePage name={name || undefined} query={query} />),
  connected("/tournaments", () => <TournamentsPage />),
  connected("/tournaments/:id", ({ id }, query) => <TournamentPage key={id} id={id!} query={query} />),
  connected("/replay", () => <ReplayFilePage />),
  connected("/replay/:id", ({ id }) => <ReplayPage key={id} id={id!} />),
  connected("/profile", () => <ProfilePage />),
  connected("/account", () => <AccountPage />),
];

function connected(path: string, render: Route["render"]): Route {
  return { path, render: (params, query) => <Connected>{render(params, query)}</Connected> };
}

function ofGame(
  path: string,
  Page: Parameters<typeof WithGame>[0]["Page"],
  { evenIfRetired = false } = {},
): Route {
  return connected(path, ({ game }, query) => (
    <WithGame name={game} query={query} Page={Page} evenIfRetired={evenIfRetired} />
  ));
}
