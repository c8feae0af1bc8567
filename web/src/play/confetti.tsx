import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

const SCRAPS = 70;

export function Confetti(): JSX.Element {
  return useMemo(
    () => (
      <div class="confetti" aria-hidden="true">
        {Array.from({ length: SCRAPS }, () => (
          <i
            style={{
              "--across": Math.random(),
              "--pace": Math.random(),
              "--lag": Math.random(),
              "--hue": Math.random() * 360,
            }}
          />
        ))}
      </div>
    ),
    [],
  );
}
