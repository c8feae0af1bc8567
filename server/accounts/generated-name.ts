import { randomInt } from "node:crypto";

const TRAITS =
  "Amber Bold Brave Bright Calm Clever Cosmic Daring Eager Gentle Golden Happy Jolly Keen Lively Lucky Merry Mighty Nimble Noble Quick Silver Sunny Witty".split(
    " ",
  );
const ANIMALS =
  "Badger Bison Crane Dolphin Falcon Finch Fox Gecko Heron Ibis Koala Lark Lemur Lynx Marten Otter Owl Panda Puffin Robin Seal Tiger Walrus Wren".split(
    " ",
  );

/** Such as "Nimble Otter 4821": one of five million. */
export function generatedName(): string {
  return `${TRAITS[randomInt(TRAITS.length)]} ${ANIMALS[randomInt(ANIMALS.length)]} ${randomInt(1000, 10_000)}`;
}
