import type { ComponentType, JSX } from "preact";
import { retiredGame } from "../games/offer.ts";
import { t } from "../language/text.ts";
import { NotFound } from "../pages/not-found.tsx";
import { useConnection } from "../shell/connected.tsx";
import type { OfferedGame } from "../shell/connected.tsx";
import { navigate } from "../shell/router.ts";
import { Choice } from "./choice.tsx";

export type Preset = OfferedGame["presets"][number];

export interface GamePageProps {
  game: OfferedGame;
  query: URLSearchParams;
}

interface WithGameProps {
  /** The first game, by default. */
  name: string | undefined;
  query: URLSearchParams;
  Page: ComponentType<GamePageProps>;
  /** Whether a game that is no longer offered has this page, as it has its boards. */
  evenIfRetired?: boolean | undefined;
}

export function WithGame({ name, query, Page, evenIfRetired }: WithGameProps): JSX.Element {
  const game = useConnection().games.find((each) => name === undefined || each.name === name);
  if (!game && evenIfRetired) return <Page key={name} game={retiredGame(name!)} query={query} />;
  return game ? <Page game={game} query={query} /> : <NotFound />;
}

export function GameChoice({ game, to }: { game: OfferedGame; to: (game: string) => string }): JSX.Element {
  return (
    <Choice
      label={t("Game")}
      options={useConnection().games.map(({ name, title }) => [name, title])}
      value={game.name}
      onChange={(name) => navigate(to(name), { replace: true })}
    />
  );
}

interface PresetChoiceProps {
  presets: readonly Preset[];
  preset: Preset;
  to: (preset: string) => string;
}

export function PresetChoice({ presets, preset, to }: PresetChoiceProps): JSX.Element | null {
  if (presets.length < 2) return null;
  return (
    <Choice
      label={t("Variant")}
      // So that a narrow title breaks before "6 colours", not inside it.
      options={presets.map(({ name, title }) => [name, title.replace(/(\d) /g, "$1\u00a0")])}
      value={preset.name}
      onChange={(name) => navigate(to(name), { replace: true })}
    />
  );
}

/** The one of `presets` that the URL names, or else the game's default, or else the first. */
export function presetIn({ game, query }: GamePageProps, presets: readonly Preset[]): Preset | undefined {
  const named = (wanted: string | null): Preset | undefined => presets.find(({ name }) => name === wanted);
  return named(query.get("preset")) ?? named(game.defaultPreset) ?? presets[0];
}

/** The past moment that the URL names, if it names one. */
export function momentIn(query: URLSearchParams): number | undefined {
  return Number.parseInt(query.get("at") ?? "") || undefined;
}
