import { FairdealError, mayAct, ROLES } from "fairdeal-client/operator";
import type { Operator, Role } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLive } from "../design/live.ts";
import { Loaded, useLoad } from "../design/load.tsx";
import type { Load } from "../design/load.tsx";
import logo from "../design/logo.svg";
import { Notice } from "../design/notice.tsx";
import { OFFER_PACE, readOffer } from "../games/offer.ts";
import { resolve, useHash } from "../shell/router.ts";
import type { Route } from "../shell/router.ts";
import { AnalyticsPage } from "./analytics.tsx";
import { AuditPage } from "./audit.tsx";
import { BoardsPage } from "./boards.tsx";
import { CataloguePage } from "./catalogue/catalogue-page.tsx";
import { CurvePage } from "./catalogue/curve-page.tsx";
import { KeysPage } from "./keys.tsx";
import { LeaguesPage } from "./leagues.tsx";
import { DeskContext, forgetKey, storedOperator, useDesk, useRead } from "./operator.ts";
import { Overview } from "./overview.tsx";
import { paths } from "./paths.ts";
import { PlayerSearch } from "./player-search.tsx";
import { PlayerPage } from "./player.tsx";
import { ReviewQueue } from "./review-queue.tsx";
import { ReviewPage } from "./review.tsx";
import { SignIn } from "./sign-in.tsx";
import { TournamentsPage } from "./tournaments.tsx";
import { WebhooksPage } from "./webhooks.tsx";

const OUTCOME_SHOWN_MS = 6000;

/** Each with the roles that may see it and the pages under it. */
const TABS: readonly (readonly [title: string, href: string, roles: readonly Role[]])[] = [
  ["Overview", paths.overview, ROLES],
  ["Analytics", paths.analytics, ["publish"]],
  ["Reviews", paths.reviews, ["moderate"]],
  ["Players", paths.players, ["grant", "moderate"]],
  ["Tournaments", paths.tournaments, ["publish"]],
  ["Leagues", paths.leagues, ["moderate", "publish"]],
  ["Boards", paths.boards, ["publish"]],
  ["Catalogue", paths.catalogue, ["publish"]],
  ["Webhooks", paths.webhooks, ["everything"]],
  ["Keys", paths.keys, ["everything"]],
  ["Audit log", paths.audit, ["moderate"]],
];

const ROUTES: readonly Route[] = [
  { path: "/analytics", render: () => <AnalyticsPage /> },
  { path: "/reviews", render: () => <ReviewQueue /> },
  {
    path: "/reviews/:id/:session?",
    render: ({ id, session }) => <ReviewPage key={id} playerId={id!} sessionId={session} />,
  },
  { path: "/players", render: (_params, query) => <PlayerSearch text={query.get("text") ?? ""} /> },
  { path: "/players/:id", render: ({ id }) => <PlayerPage key={id} id={id!} /> },
  { path: "/tournaments", render: () => <TournamentsPage /> },
  { path: "/leagues", render: () => <LeaguesPage /> },
  { path: "/boards", render: () => <BoardsPage /> },
  { path: "/catalogue", render: () => <CataloguePage /> },
  { path: "/catalogue/:game/:pack", render: ({ game, pack }) => <CurvePage game={game!} pack={pack!} /> },
  { path: "/webhooks", render: () => <WebhooksPage /> },
  { path: "/keys", render: () => <KeysPage /> },
  { path: "/audit", render: () => <AuditPage /> },
];

export function Console(): JSX.Element {
  const [operator, setOperator] = useState(storedOperator);
  if (operator === null) return <SignIn onSignedIn={setOperator} />;
  function signOut(): void {
    forgetKey();
    setOperator(null);
  }
  return <SignedIn operator={operator} signOut={signOut} />;
}

function SignedIn({ operator, signOut }: { operator: Operator; signOut: () => void }): JSX.Element {
  const own = useLoad((signal) => operator.keys.own({ signal }), [operator]);
  useSignOutIfRefused(own, signOut);
  const [{ changes, outcome }, setDone] = useState({ changes: 0, outcome: "" });
  useEffect(() => {
    const timer = setTimeout(() => setDone({ changes, outcome: "" }), OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [changes]);
  const changed = (text: string): void => setDone((done) => ({ changes: done.changes + 1, outcome: text }));
  return (
    <Loaded load={own} waiting="Opening the console">
      {(holder) => (
        <DeskContext.Provider value={{ operator, holder, changes, changed }}>
          <Desk signOut={signOut} />
          <p class="outcome" role="status">
            {outcome}
          </p>
        </DeskContext.Provider>
      )}
    </Loaded>
  );
}

function useSignOutIfRefused(load: Load<unknown>, signOut: () => void): void {
  const refused = load.state === "failed" && load.error instanceof FairdealError && load.error.status === 401;
  useEffect(() => (refused ? signOut() : undefined), [refused]);
}

function Desk({ signOut }: { signOut: () => void }): JSX.Element {
  const hash = useHash();
  const { holder } = useDesk();
  const tabs = TABS.filter(([, , roles]) => mayAct(holder.roles, roles));
  // For the titles and tables of what is shown.
  useLive(readOffer, [useDesk().changes], OFFER_PACE);
  const figures = useRead((operator, signal) => operator.figures({ signal }));
  const overview: Route = {
    path: "/",
    render: () => (
      <Loaded load={figures} waiting="Loading the figures">
        {(value) => <Overview figures={value} />}
      </Loaded>
    ),
  };
  const found = resolve([overview, ...ROUTES], hash);
  const tab = `#/${hash.split(/[/?]/)[1] ?? ""}`;
  const barred = TABS.some((each) => each[1] === tab && !tabs.includes(each));
  const waiting = figures.state === "ready" ? figures.value.reviews : 0;
  // The figures are read all the time, so they are the first to tell that the key has been revoked.
  useSignOutIfRefused(figures, signOut);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    main.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [found?.route.path]);
  return (
    <>
      <header class="console-header">
        <a class="console-brand" href={paths.overview}>
          <img src={logo} alt="" width={28} height={28} />
          Console
        </a>
        <nav aria-label="Console">
          {tabs.map(([title, href]) => (
            <a key={href} href={href} aria-current={href === tab ? "page" : undefined}>
              {title}
              {href === paths.reviews && waiting > 0 && <span class="badge held">{waiting}</span>}
            </a>
          ))}
        </nav>
        <button class="button quiet" title={`Signed in with the key ${holder.name}`} onClick={signOut}>
          Sign out
        </button>
      </header>
      <main ref={main} class="console" tabIndex={-1}>
        {barred ? (
          <Notice
            kind="empty"
            title="This key cannot open that page"
            text={`Its roles are: ${holder.roles.join(", ")}.`}
          />
        ) : (
          (found?.page ?? (
            <Notice kind="empty" title="There is no such page" text="The link may be cut short." />
          ))
        )}
      </main>
    </>
  );
}
