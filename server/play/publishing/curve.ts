import { reviewPack } from "../../../shared/levels/pack-review.ts";
import type { PackCurve } from "../../../shared/protocol/curve.ts";
import type { Db } from "../../platform/database/store.ts";
import type { Pack } from "../catalogue/offer.ts";
import { readFacts } from "../catalogue/stored-levels.ts";

/** What `fairdeal check` says of a pack, from what was measured when its levels were published. */
export async function curveOf(db: Db, { title, levels }: Pack): Promise<PackCurve> {
  const stored = await readFacts(
    db,
    levels.map(({ content }) => content),
  );
  const findings = reviewPack(
    levels.map(({ number, content }) => {
      const { traits, par, winRate } = stored.get(content)!;
      return { ...traits, name: `level ${number}`, rating: { ...traits, verdict: "winnable", par, winRate } };
    }),
  );
  const problems = Map.groupBy(findings, ({ index }) => index);
  return {
    title,
    levels: levels.map((level, index) => ({
      title: level.title,
      par: level.par,
      winRate: level.winRate,
      problem: problems
        .get(index)
        ?.map(({ cause }) => cause)
        .join("; "),
    })),
  };
}
