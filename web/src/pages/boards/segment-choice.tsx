import type { PeriodKind } from "fairdeal-client";
import type { JSX } from "preact";
import { RARELY } from "../../design/live.ts";
import { language, t } from "../../language/text.ts";
import { Choice } from "../../parts/choice.tsx";
import { useRead } from "../../shell/connected.tsx";
import { navigate } from "../../shell/router.ts";

interface SegmentChoiceProps {
  period: PeriodKind;
  /** The one that is being shown, which a link may have named. */
  segment: string | undefined;
  to: (segment: string | undefined) => string;
}

/** Between the whole board and the player's own segment. It is not there for a player who has none. */
export function SegmentChoice({ period, segment, to }: SegmentChoiceProps): JSX.Element | null {
  const load = useRead((client, call) => client.account.segment(call), [], RARELY);
  const own = load.state === "ready" ? load.value.boards[period] : null;
  const isOwn = own?.toLowerCase() === segment?.toLowerCase();
  const segments = [segment, isOwn ? null : own].filter((each) => typeof each === "string");
  if (segments.length === 0) return null;
  return (
    <Choice
      label={t("Players")}
      options={[["", t("Everyone")], ...segments.map((each) => [each, titleOf(each)] as const)]}
      value={segment ?? ""}
      onChange={(chosen) => navigate(to(chosen || undefined), { replace: true })}
    />
  );
}

/** Two letters are taken for a country's code. */
function titleOf(segment: string): string {
  if (!/^[a-z]{2}$/i.test(segment)) return segment;
  const countries = new Intl.DisplayNames(language(), { type: "region", fallback: "none" });
  return countries.of(segment.toUpperCase()) ?? segment;
}
