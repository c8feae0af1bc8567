import type { JSX } from "preact";
import { Icon } from "../design/icon.tsx";
import { t } from "../language/text.ts";
import "./stars.css";

export const MOST_STARS = 3;

export function Stars({ earned }: { earned: number }): JSX.Element {
  return (
    <span
      class="stars"
      role="img"
      aria-label={t("{stars} of {most} stars", { stars: earned, most: MOST_STARS })}
    >
      {Array.from({ length: MOST_STARS }, (_, index) => (
        <span class={index < earned ? "earned" : undefined} style={{ "--place": index }}>
          <Icon name="star" />
        </span>
      ))}
    </span>
  );
}
