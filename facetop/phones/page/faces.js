// Top Face on a phone: the secret card, and the race. A Showdown is only followed.
import { colourOf, deckKey, nameOf, picture } from "./deck.js";
import { button, chip, el, fill, keyed, singular, t, text } from "./kit.js";

const COLOURS = { green: t("Green"), yellow: t("Yellow"), blue: t("Blue"), red: t("Red") };

export function facesPage(root, move) {
  const [scores, prompt, detail, clock] = [el("ul.chips"), el("h1"), el("p.detail"), el("b.clock")];
  const [head, body, tools] = [el("header", {}, el("div", {}, prompt, detail), clock), el("div.body"), el("div")];
  prompt.setAttribute("aria-live", "polite");
  fill(root, scores, head, body, tools);
  const [drawBody, drawTools] = [keyed(body), keyed(tools)];
  let endsAt = null;
  let markGrid = null;

  function drawClock() {
    const left = endsAt === null ? "" : String(Math.max(0, Math.ceil((endsAt - Date.now()) / 1000)));
    if (clock.textContent !== left) clock.textContent = left;
  }
  setInterval(drawClock, 250);

  return (table, heardAt) => {
    const { game, seat } = table;
    const play = (verb, ...args) => move(table.moment, verb, args);
    const points = game.challenge === "competition" ? game.hands : game.scores;
    fill(scores, points.map((n, one) => chip(table, one, text("b", String(n)))));
    scores.children[game.active]?.classList.add("lit");
    endsAt = table.paused || table.seconds_left === null ? null : heardAt + 1000 * table.seconds_left;
    drawClock();

    const racing = game.phase === "race" && !table.paused && seat !== game.active;
    const [headline, line, build] = racing ? race(table) : scene(table, play);
    // In a race they give way, so that one colour's cards fit on the screen.
    scores.hidden = racing || game.phase === "over";
    fill(prompt, headline);
    fill(detail, line);
    head.classList.toggle("racing", racing);
    const fresh = drawBody([table.moment, table.paused, seat, deckKey()], () => {
      if (!racing) return build?.();
      const [nodes, mark] = grid(game, play);
      markGrid = mark;
      return nodes;
    });
    if (racing) markGrid(table);
    const announce = game.may_announce && seat === game.active && !table.paused;
    const pass = racing && game.may_pick;
    drawTools([table.moment, announce, pass], () => [
      announce && button(t("Announce the colour"), "announce", () => play("announce")),
      pass && button(t("I give up"), "pass", () => play("pass")),
    ]);
    return fresh;
  };
}

function race({ game, seats, seat }) {
  const headline = t("Which face is {name} pulling?", { name: seats[game.active].name });
  if (seat === null) return [headline, t("You are watching this game.")];
  const missed = game.wrong.some(([who]) => who === seat);
  if (game.may_pick) {
    if (missed) return [headline, t("Not that one! One more try.")];
    const announced = game.announced && t("Background: {colour}.", { colour: COLOURS[game.announced] });
    return [headline, announced || (seats[game.active].camera ? t("Look at the laptop.") : t("Tap its card."))];
  }
  if (game.picks_left[seat]) return [headline, t("Got it!")];
  return [headline, missed ? t("Not that one! Wait for the others.") : t("You have no pick left this turn.")];
}

// A headline, a line of detail, and how to build what is below them.
function scene(table, play) {
  const { game, seats, seat } = table;
  if (game.phase === "over") return finale(table);
  if (table.paused) return [t("Paused"), t("The clock is stopped until everybody is ready.")];
  if (table.kind === "showdown") {
    const count = t("Round {round} of {rounds}", game);
    if (!game.card) return [t("Look at the laptop."), count];
    return [t("Everybody: pull this face, and hold it!"), count, () => large(game.card, "white")];
  }
  const name = seats[game.active].name;
  const mine = seat === game.active;
  if (game.card && game.phase === "race") {
    return [t("Hold that face…"), t("Keep still, and make no sound."), () => large(game.card, "white")];
  }
  if (game.card) {
    const go = () => button(t("TOP FACE!"), "imitate", () => play("imitate"), ".primary");
    return [t("For your eyes only"), t("Press the button, then pull this face."), () => [large(game.card, "white"), go()]];
  }
  const back = () => text("span.card.back.large", "?");
  if (game.phase === "look") return [t("Get ready…"), t("{name} is looking at the card.", { name }), back];
  const next = () =>
    mine
      ? button(t("Show my card"), "draw", () => play("draw"), ".primary")
      : text("p.call", t("{name} is next", { name }));
  if (!game.last) {
    const about = t("One player pulls the face on a secret card. The others race to find it.");
    return [mine ? t("Your turn, {name}", { name }) : t("Get ready…"), about, () => [next(), back()]];
  }
  // The button is above the card, and TOP FACE! below it, so that a double tap starts no race.
  return [...result(table), () => [next(), game.last.card ? large(game.last.card, "purple") : back()]];
}

function result({ game, seats }) {
  const { active, guesser, why, tied } = game.last;
  const name = seats[active].name;
  const contest = game.challenge === "contest";
  if (guesser === null) {
    return [
      why === "time" ? t("Time is up!") : t("Nobody found it"),
      contest ? t("The card goes under the pile.") : t("{name} keeps the card.", { name }),
    ];
  }
  const finder = seats[guesser].name;
  const line = contest
    ? t("2 points for {finder}, 1 point for {name}.", { finder, name })
    : t("{name} gets rid of a card, found by {finder}.", { finder, name });
  const tie = tied.length ? " " + t("A dead heat: the finger nearest the centre wins.") : "";
  return [t("{name} found it!", { name: finder }), line + tie];
}

function finale(table) {
  const { game, seats } = table;
  const order = seats.map((_, seat) => seat).sort((a, b) => game.places[a] - game.places[b]);
  const winners = order.filter((seat) => game.places[seat] === 1).map((seat) => seats[seat].name);
  const last = winners.pop();
  const headline = winners.length
    ? t("{names} share the win!", { names: t("{others} and {last}", { others: winners.join(", "), last }) })
    : t("{names} wins!", { names: last });
  const score = (seat) => {
    const cards = game.challenge === "competition";
    const n = (cards ? game.hands : game.scores)[seat];
    if (cards) return singular(n) ? t("{n} card left", { n }) : t("{n} cards left", { n });
    return singular(n) ? t("{n} point", { n }) : t("{n} points", { n });
  };
  const row = (seat) => {
    const node = chip(table, seat, text("span", score(seat)));
    node.prepend(text("b", String(game.places[seat])));
    return node;
  };
  return [headline, t("The host starts the next game."), () => el("ol.podium", {}, order.map(row))];
}

const large = (id, frame) => el("figure", {}, picture(id, frame + ".large"), text("figcaption", nameOf(id)));

// The purple cards under their colour filter, and the function that marks them as the race goes on.
function grid(game, play) {
  let [filter, announced] = ["", null];
  const cells = new Map(game.purple.map((id) => [id, cell(id, play)]));
  const colours = Object.keys(COLOURS).filter((colour) => game.purple.some((id) => colourOf(id) === colour));
  const filters = ["", ...colours].map((colour) =>
    button(COLOURS[colour] || t("All"), "filter-" + (colour || "all"), () => show(colour), "." + (colour || "all")),
  );
  const board = el("div.grid", {}, [...cells.values()]);

  function show(colour) {
    filter = colour;
    for (const [id, node] of cells) node.hidden = Boolean(filter) && colourOf(id) !== filter;
    for (const node of filters) node.setAttribute("aria-pressed", node.name === "filter-" + (filter || "all"));
  }

  function mark({ game: now, seats, seat }) {
    if (now.announced !== announced) show((announced = now.announced));
    board.classList.toggle("spent", seat !== null && !now.picks_left[seat]);
    for (const [who, id] of now.wrong) cells.get(id).dataset.wrong = "✕ " + seats[who].name;
    for (const node of cells.values()) {
      node.disabled = !now.may_pick || "wrong" in node.dataset;
      // A pick that was lost on the way is to be made again.
      if (now.may_pick) node.classList.remove("picked");
    }
  }

  show("");
  return [[el("div.filters", {}, filters), board], mark];
}

function cell(id, play) {
  // A click's position is nudged towards its target; the pointer's is where the finger landed.
  let landed = null;
  const node = button(picture(id, "purple"), "card-" + id, () => {
    if (play("pick", id, landed ?? 0.5)) node.classList.add("picked");
    landed = null;
  }, ".cell");
  node.onpointerdown = ({ clientX, clientY }) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    landed = Number(Math.hypot((clientX - left) / width - 0.5, (clientY - top) / height - 0.5).toFixed(4));
  };
  return node;
}
