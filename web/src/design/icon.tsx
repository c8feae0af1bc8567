import type { JSX } from "preact";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";

/** Strokes on a grid of 24. */
const ICONS = {
  alert: `${RING}M12 7.5v5.5M12 16.5v.01`,
  back: "M14.5 5l-7 7 7 7",
  boards: "M4 20v-8h5v8M9 20V5h6v15M15 20v-11h5v11M3 20h18",
  calendar: "M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4",
  check: "M5 12.5l4.5 4.5L19 7",
  clock: `${RING}M12 7.5V12l3 2`,
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  duel: "M13 3L5 13.5h6L10.5 21 19 10.5h-6z",
  empty: "M4 13l2.5-8h11L20 13v6H4zM4 13h5l1 2.5h4l1-2.5h5",
  eye: "M2.5 12C6 5.5 18 5.5 21.5 12 18 18.5 6 18.5 2.5 12M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  forward: "M9.5 5l7 7-7 7",
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  heart: "M12 20l-7-7.5a4.5 4.5 0 0 1 7-5.5 4.5 4.5 0 0 1 7 5.5z",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8 .5-1.2 1-1.2 1.8M12 16.8v.01`,
  hint: "M9 16c0-2-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 5-3 7zM10 20h4",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  loading: "M12 3a9 9 0 1 0 9 9",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  offline: "M3 9a14 14 0 0 1 18 0M6.5 13a9 9 0 0 1 11 0M12 18v.01M4 3l16 17",
  pause: "M8.5 5v14M15.5 5v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5a7.5 5.5 0 0 1 15 0",
  play: "M8 5v14l11-7z",
  raise: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  shield: "M12 3l7 3v6c0 4-3 7.5-7 9-4-1.5-7-5-7-9V6zM9 12l2.2 2.2L15 10",
  shuffle: "M3 7h4l8 10h6M3 17h4l8-10h6M18 4l3 3-3 3M18 14l3 3-3 3",
  slot: "M4 4h16v16H4zM12 8.5v7M8.5 12h7",
  star: "M12 2l3 6.5 7 .9-5.2 4.8 1.4 7L12 17.8l-6.2 3.4 1.4-7L2 9.4l7-.9z",
  tiers: "M6 9l6-5 6 5M6 14.5l6-5 6 5M6 20l6-5 6 5",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 14v6M8 20h8",
  tube: "M4 3h10M6 3v15a3 3 0 0 0 6 0V3M19 9v6M16 12h6",
  undo: "M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
} as const;

export type IconName = keyof typeof ICONS;

/** Decoration: the text beside it, or the control's label, carries the meaning. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
