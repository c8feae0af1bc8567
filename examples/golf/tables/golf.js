// Golf's table for the site and the console. The server finds it by the game's name, in its `tables` folder.
export const tagline = "Clear seven columns, one rank up or down at a time.";
export const rules = [
  "Play the last card of a column if it is one rank above or below the top of the waste.",
  "An Ace and a King are neighbours.",
  "Draw from the stock when nothing fits. Clear every column to win.",
];
export const backdrop = "radial-gradient(120% 100% at 50% 25%, #2f7d4f, #14422a)";
export const stylesheet = "golf.css";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

function faceOf(card) {
  return card === null ? "" : card[0].replace("T", "10") + SUITS[card[1]];
}

export function describe(action, view) {
  return action.type === "draw" ? "Draw a card" : `Play the ${faceOf(view.columns[action.column].at(-1))}`;
}

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Called again whenever anything changes. `act` is null in a replay, and once the game is over. */
export function draw(element, { view, legal, act, hint }) {
  function pile(children, isItsAction) {
    const action = legal.find(isItsAction);
    const button = make("button", hint && isItsAction(hint) ? "hinted" : "", ...children);
    button.ariaDisabled = String(!act || !action);
    if (act && action) {
      button.ariaLabel = describe(action, view);
      button.onclick = () => act(action);
    }
    return button;
  }
  const card = (name) => make("span", /[HD]$/.test(name) ? "golf-card red" : "golf-card", faceOf(name));
  const columns = view.columns.map((cards, index) => pile(cards.map(card), ({ column }) => column === index));
  const stock = pile([make("span", "golf-card back", view.stockCount)], ({ type }) => type === "draw");

  // The keyboard's focus stays on the same pile.
  const focused = [...element.querySelectorAll("button")].indexOf(document.activeElement);
  element.replaceChildren(make("div", "golf", ...columns, stock, card(view.top)));
  [...columns, stock][focused]?.focus();
}
