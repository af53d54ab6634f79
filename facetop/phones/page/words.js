// Toutafé on a phone.
import { button, chip, el, fill, keyed, t, text, themeName, tn } from "./kit.js";
import { builder, wordTiles } from "./tiles.js";

const BETS = { step_by_step: t("STEP BY STEP"), all_in: t("ALL-IN") };
const MEDALS = { bronze: t("Bronze"), silver: t("Silver"), gold: t("Gold"), perfect: t("PERFECT") };
const ENDINGS = { bronze: t("Bronze medal!"), silver: t("Silver medal!"), gold: t("Gold medal!"), perfect: t("PERFECT!") };

export function wordsPage(root, move) {
  const [status, prompt, detail, body, team] = [el("div"), el("h1"), el("p.detail"), el("div.body"), el("ul.chips")];
  prompt.setAttribute("aria-live", "polite");
  fill(root, status, el("header", {}, el("div", {}, prompt, detail)), body, team);
  const drawBody = keyed(body);

  return (table) => {
    const { game, seat } = table;
    const play = (verb, ...args) => move(table.moment, verb, args);
    const name = (who) => ({ name: table.seats[who].name });
    const [headline, line, build] = PHASES[game.phase]({ table, game, seat, play, name, mine: table.your_move });
    fill(status, track(game));
    fill(prompt, headline);
    fill(detail, line, seat === null && game.phase !== "over" && game.phase !== "build" && " " + t("You are watching this game."));
    const building = game.phase === "build";
    fill(team, game.built.map((built, one) => chip(table, one, building && text("b", built ? "✓" : "…"))));
    team.children[game.master]?.classList.add("lit");
    return drawBody([table.moment, seat, table.your_move, game.ruled_out], build);
  };
}

function track(game) {
  const last = game.medal_squares[game.medal_squares.length - 1];
  const medals = Object.entries(MEDALS).map(([medal, words], n) => {
    const won = game.pawn >= game.medal_squares[n] ? ".won" : "";
    return text(`span.${medal}${won}`, `${words} ${game.medal_squares[n]}`);
  });
  const square = t("Square {pawn} of {last}", { pawn: game.pawn, last });
  return [
    el("p.status", {}, text("span", t("Round {round} of {rounds}", game)), text("span", square)),
    el("progress", { max: last, value: game.pawn }),
    el("p.medals", {}, medals),
  ];
}

// With `press`, the themes are buttons. `lit` is the number to mark.
function themes(game, press, lit) {
  const card = (words, index) => {
    const number = index + 1;
    const out = game.ruled_out.includes(number);
    const look = ".theme" + (out ? ".out" : "") + (number === lit ? ".lit" : "");
    const node = button([text("b", String(number)), text("span", themeName(words))], "theme-" + number, () => press(number), look);
    node.disabled = out || !press;
    return node;
  };
  return el("div.themes", {}, game.themes.map(card));
}

const waiting = ({ game, name }, line) => [t("{name} is the Word Master", name(game.master)), line, () => themes(game)];

function verdict(game) {
  const { right, theme, squares: n } = game.results[game.results.length - 1];
  const line = tn("It was “{theme}”: {n} square won.", "It was “{theme}”: {n} squares won.", n, { theme: themeName(theme) });
  return [right ? "TOUTAFÉ!" : t("NOOOON!"), line];
}

// Each gives a headline, a line of detail, and how to build what is below them.
const PHASES = {
  build({ game, seat, play, mine }) {
    if (mine) {
      const line = t("Tap or drag all 8 letters, so that it sounds like one of the themes.") + " " + t("The team must find which.");
      return [t("Make up a word"), line, () => [themes(game), builder(game, (word) => play("word", word))]];
    }
    if (seat === null) return [t("The words are being built"), t("You are watching this game."), () => themes(game)];
    return [t("Your word is in"), t("Keep it secret, and wait for the others."), () => [themes(game), wordTiles(game.own_word, game.vowels)]];
  },

  choose(now) {
    const { game, play, name, mine } = now;
    if (!mine) return waiting(now, t("A secret theme is being chosen…"));
    return [
      t("{name}, press your theme", name(game.master)),
      t("Which one does your word point to? It stays secret."),
      () => [themes(game, (number) => play("choose", number)), wordTiles(game.own_word, game.vowels)],
    ];
  },

  trust(now) {
    const { table, game, seat, play, name, mine } = now;
    if (!mine) return waiting(now, t("Who will be the trusted person?"));
    const person = (one, n) => n !== seat && button(one.name, "trust-" + n, () => play("trust", n), ".seat-" + one.colour);
    return [
      t("{name}, whom do you trust?", name(seat)),
      t("This person will make the team’s pick."),
      () => [themes(game, null, game.secret), el("div.people", {}, table.seats.map(person))],
    ];
  },

  bet(now) {
    const { game, play, name, mine } = now;
    const trusted = t("{name} is the trusted person.", name(game.trusted));
    if (!mine) return waiting(now, trusted);
    const offer = (bet, meaning) => button([BETS[bet], text("small", meaning)], bet, () => play("bet", bet), ".primary");
    // The bets are above where the people were, so that a second tap on a name bets nothing.
    return [
      t("{name}, place your bet", name(game.master)),
      trusted,
      () => [
        el(
          "div.bets",
          {},
          offer("step_by_step", t("Rule themes out one by one: 1 square each.")),
          offer("all_in", t("Name the theme at once: {squares} squares, or none.", { squares: game.themes.length })),
        ),
        wordTiles(game.own_word, game.vowels),
      ],
    ];
  },

  // The Word Master's screen marks no theme now, in case a neighbour glances at it.
  pick({ game, seat, play, name, mine }) {
    const allIn = game.bet === "all_in";
    const press = mine && ((number) => play(allIn ? "pick" : "rule_out", number));
    const who = name(game.trusted);
    const order = allIn ? t("{name}, press the right theme", who) : t("{name}, press a WRONG theme", who);
    return [
      mine ? order : t("{name} picks for the team", who),
      seat === game.master
        ? t("Do not say your word. Keep a poker face!")
        : t("Read the word aloud and talk it over. {name} keeps a poker face.", name(game.master)),
      () => [
        wordTiles(game.word, game.vowels),
        themes(game, press),
        text("p.call", game.ruled_out.length ? (mine ? t("TOUTAFÉ! One square more. Rule out another.") : t("TOUTAFÉ! One square more.")) : BETS[game.bet]),
      ],
    ];
  },

  result({ game, seat, play }) {
    const next = () => seat !== null && button(t("Next round"), "next", () => play("next"), ".primary");
    return [...verdict(game), () => [wordTiles(game.word, game.vowels), themes(game, null, game.secret), next()]];
  },

  over({ game }) {
    const line = ({ word, theme, squares }) => el("li", {}, text("b", word), text("span", themeName(theme)), text("b", "+" + squares));
    return [ENDINGS[game.medal] || t("No medal this time"), game.results.length ? verdict(game).join(" ") : "", () => el("ol.results", {}, game.results.map(line))];
  },
};
