import { Home } from "../pages/home.tsx";
import { PlayPage } from "../play/play-page.tsx";
import type { Route } from "./router.ts";

export const ROUTES: readonly Route[] = [
  { path: "/", render: () => <Home /> },
  { path: "/play/:id?", fullScreen: true, render: ({ id }) => <PlayPage id={id} /> },
];
