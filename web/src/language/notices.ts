import type { Notice } from "fairdeal-client";
import { t } from "./text.ts";

const NOTICE_TEXTS: Readonly<Record<Notice["kind"], string>> = {
  banned: t("Your account has been banned."),
  unbanned: t("Your ban has been lifted, and you can play again."),
  renamed: t("An operator has changed your display name."),
  name_lost: t("You have a new display name, because your old one has been claimed or reserved."),
  result_voided: t("One of your results has been voided."),
  result_released: t("One of your results has been reviewed and accepted."),
  result_held: t(
    "Some of your play looks automated or cannot be confirmed yet, so those results are on hold and do not count. You can ask for a review.",
  ),
  hold_lifted: t("Your later games have confirmed a result that was on hold, and it counts now."),
  results_voided: t("All your results outside practice have been voided."),
  game_voided: t("The server could not continue one of your games, so it does not count."),
};

/** A page that was loaded before an upgrade may meet a kind that it does not know. */
export function noticeText({ kind, text }: Pick<Notice, "kind" | "text">): string {
  return NOTICE_TEXTS[kind] ?? text;
}
