// What the camera's games show on a phone, which has nothing to press: whose turn it is, and how it stands.
import { nameOf, picture } from "./deck.js";
import { chip, el, language, listed, t, text, tn } from "./kit.js";

const STARS = 3;

// The camera's instruction, word for word as the laptop gives it; nothing while it gives none.
export const instruction = ({ cue }) => cue?.headline && [cue.headline[language], cue.detail?.[language] || ""];

// Each of these gives a headline, a line of detail, and how to build what is below them.
export function handsFree(table) {
  if (table.cue?.beat === "reveal") return instruction(table) || [t("Look at the laptop."), t("Let’s see!")];
  return GAMES[table.kind]?.(table) || [t("Look at the laptop."), ""];
}

const GAMES = {
  showdown(table) {
    const { game, cue } = table;
    if (game.phase === "over") return podium(table, (one) => tn("{n} point", "{n} points", game.scores[one]));
    const words = instruction(table) || [t("Look at the laptop."), ""];
    return [...words, () => cue?.card && large(cue.card, "white")];
  },

  telephone(table) {
    const { game, seats, seat, cue } = table;
    const score = tn("{n} point of {most} for the team.", "{n} points of {most} for the team.", game.score, { most: game.possible });
    if (game.phase === "over") {
      return [score, t("The host starts the next game."), () => text("p.stars", "★".repeat(game.stars) + "☆".repeat(STARS - game.stars))];
    }
    const [place, name] = [game.order.indexOf(seat), seats[game.order[game.passed]].name];
    const mine = place > game.passed ? t("Shut your eyes until you hear your name.") : t("Watch {name}, and give nothing away!", { name });
    const waiting = cue && cue.beat !== "roll_call" && place !== game.passed;
    return [...(instruction(table) || [t("Look at the laptop."), ""]), () => waiting && text("p.call", mine)];
  },
};

export function podium(table, resultOf) {
  const { game, seats } = table;
  const order = seats.map((_, seat) => seat).sort((a, b) => game.places[a] - game.places[b]);
  const winners = order.filter((seat) => game.places[seat] === 1).map((seat) => seats[seat].name);
  const headline =
    winners.length === seats.length ? t("It’s a tie!") : tn("{names} wins!", "{names} share the win!", winners.length, { names: listed(winners) });
  const row = (seat) => {
    const node = chip(table, seat, text("span", resultOf(seat)));
    node.prepend(text("b", String(game.places[seat])));
    return node;
  };
  return [headline, t("The host starts the next game."), () => el("ol.podium", {}, order.map(row))];
}

export const large = (id, frame) => el("figure", {}, picture(id, frame + ".large"), text("figcaption", nameOf(id)));
