// What the camera's games show on a phone, which has nothing to press: whose turn it is, and how it stands.
import { nameOf, picture } from "./deck.js";
import { chip, el, listed, t, text, tn } from "./kit.js";

const STARS = 3;

// Each of these gives a headline, a line of detail, and how to build what is below them.
export function rollCall({ seats, seat, cue }) {
  const name = seats[cue.seats[0]].name;
  if (cue.seats[0] === seat) return [t("{name}, open your mouth wide!", { name }), t("Face the laptop’s camera.")];
  return [t("Roll call"), t("The camera is meeting {name}.", { name })];
}

export function handsFree(table) {
  if (table.cue?.beat === "reveal") return [t("Look at the laptop."), t("Let’s see!")];
  return GAMES[table.kind]?.(table) || [t("Look at the laptop."), ""];
}

const GAMES = {
  showdown(table) {
    const { game, seats, seat, cue } = table;
    if (game.phase === "over") return podium(table, (one) => tn("{n} point", "{n} points", game.scores[one]));
    const line = t("Round {round} of {rounds}", game) + " · " + t("Everybody pulls the card’s face. The closest wins.");
    const names = cue && listed(cue.seats.map((one) => seats[one].name));
    if (cue?.beat === "gather") {
      return [cue.seats.includes(seat) ? t("Into the picture, and relax!") : t("{names}: into the picture!", { names }), line];
    }
    if (!game.card) return [t("Look at the laptop."), line];
    const who = names || t("Everybody");
    return [t("{names}: pull this face!", { names: who }), line, () => large(game.card, "white")];
  },

  telephone({ game, seats, seat, cue }) {
    const score = tn("{n} point of {most} for the team.", "{n} points of {most} for the team.", game.score, { most: game.possible });
    if (game.phase === "over") {
      return [score, t("The host starts the next game."), () => text("p.stars", "★".repeat(game.stars) + "☆".repeat(STARS - game.stars))];
    }
    const goal = t("Each copies the face before. The team scores for what reaches the end.");
    const line = [t("Round {round} of {rounds}", game), game.possible ? score : goal].join(" · ");
    const [place, name] = [game.order.indexOf(seat), seats[game.order[game.passed]].name];
    if (place > game.passed) return [t("Shut your eyes until you hear your name."), line];
    if (place < game.passed) return [t("Watch {name}, and give nothing away!", { name }), line];
    return [cue?.beat === "gather" ? t("Into the picture, and relax!") : t("Look at the laptop."), line];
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
