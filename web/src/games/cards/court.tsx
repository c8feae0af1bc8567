import type { JSX } from "preact";

/** What sets the three figures apart, drawn around one head and one robe. */
const FIGURES: Readonly<Record<string, { hair: string; hat: string; trim: string; beard?: string }>> = {
  J: {
    hair: "M32 72h36v19q0 6-7 6H39q-7 0-7-6Z",
    hat: "M28 72q-2-15 20-16 24-1 24 16Z",
    trim: "M30 69h40v6H30ZM56 62q2-17 24-17-4 16-24 17Z",
  },
  Q: {
    hair: "M33 72h34q2 14 8 24 2 11-12 12H37q-14-1-12-12 6-10 8-24Z",
    hat: "M38 68q12-22 24 0Z",
    trim: "M34 74l-4-16 12 7 8-13 8 13 12-7-4 16q-16-5-32 0ZM46.5 49a3.5 3.5 0 1 1 0 .1Z",
  },
  K: {
    hair: "M32 72h36l3 22H29Z",
    hat: "M36 68q0-14 14-14t14 14Z",
    trim: "M32 74l-3-25 12 12 9-16 9 16 12-12-3 25Z",
    beard: "M36 86q7 4 14 1 7 3 14-1 0 17-14 24-14-7-14-24Z",
  },
};

/** A jack, queen or king, in the lower part of a card of 100 by 140. */
export function Court({ rank, pip }: { rank: string; pip: JSX.Element }): JSX.Element {
  const { hair, hat, trim, beard } = FIGURES[rank]!;
  return (
    <>
      <rect class="court-panel" x={7} y={42} width={86} height={92} rx={6} />
      <path d="M14 134q0-32 36-33 36 1 36 33Z" />
      <path class="court-gold" d="M31 105l7 29h-6l-7-25ZM69 105l-7 29h6l7-25Z" />
      <path class="court-hair" d={hair} />
      <path class="court-skin" d="M44 94h12v8l-6 7-6-7ZM37 70h26v14a13 14 0 0 1-26 0Z" />
      {beard && <path class="court-hair" d={beard} />}
      <path class="court-features" d="M44.5 81v1.5M55.5 81v1.5M47 91q3 2 6 0" />
      <path d={hat} />
      <path class="court-gold" d={trim} />
      <g class="court-pip">{pip}</g>
    </>
  );
}
