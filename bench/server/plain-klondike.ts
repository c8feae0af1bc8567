import { DECK } from "../../shared/cards/card.ts";

/** As much Klondike as the workload needs, for the servers that Fairdeal is compared with. */
export interface Piles<Card> {
  stock: Card[];
  waste: Card[];
}

export function dealPlainly(): Piles<string> & { tableau: string[][] } {
  const stock: string[] = DECK.map((card) => ({ card, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ card }) => card);
  const tableau = Array.from({ length: 7 }, (_, column) => stock.splice(0, column + 1));
  return { tableau, stock, waste: [] };
}

export function drawPlainly<Card>({ stock, waste }: Piles<Card>): void {
  if (stock.length > 0) waste.push(stock.pop()!);
  else while (waste.length > 0) stock.push(waste.pop()!);
}
