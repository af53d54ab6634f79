// The face games on a phone. Top Face has its secret card and its race here; the hands-free games are followed.
import { colourOf, deckKey, nameOf, picture } from "./deck.js";
import { handsFree, instruction, large, podium } from "./follow.js";
import { button, chip, DOUBLE_TAP_MS, el, fill, keyed, t, text, tn } from "./kit.js";

const COLOURS = { green: t("Green"), yellow: t("Yellow"), blue: t("Blue"), red: t("Red") };

export function facesPage(root, move) {
  const [scores, prompt, detail, clock] = [el("ul.chips"), el("h1"), el("p.detail"), el("b.clock")];
  const [body, tools, bar, aside] = [el("div.body"), el("div.body"), el("div.bar"), el("p.muted")];
  const head = el("div.head", {}, el("header", {}, el("div", {}, prompt, detail), clock), bar);
  prompt.setAttribute("aria-live", "polite");
  fill(root, scores, head, body, tools, aside);
  const [drawBody, drawTools] = [keyed(body), keyed(tools)];
  let endsAt = null;
  let markGrid = null;

  function drawClock() {
    const left = endsAt === null ? "" : String(Math.max(0, Math.ceil((endsAt - Date.now()) / 1000)));
    if (clock.textContent !== left) clock.textContent = left;
  }
  setInterval(drawClock, 250);

  return (table, heardAt) => {
    const { game, seat, cue } = table;
    const play = (verb, ...args) => move(table.moment, verb, args);
    const present = table.seats.map((_, one) => one).filter((one) => !game.away?.includes(one));
    fill(scores, present.map((one) => chip(table, one, text("b", scoreOf(game, one)))));
    scores.children[present.indexOf(game.active)]?.classList.add("lit");
    endsAt = table.paused || table.seconds_left === null ? null : heardAt + 1000 * table.seconds_left;
    drawClock();

    const racing = game.phase === "race" && !table.paused && seat !== game.active;
    const [headline, line, build] = racing ? race(table) : scene(table, play);
    // They give way to a race, and to a secret card and its button. A reveal is the laptop's to make.
    scores.hidden = racing || (game.phase === "look" && seat === game.active) || game.phase === "over" || cue?.beat === "reveal";
    fill(prompt, headline);
    fill(detail, line);
    const out = seat === null || game.away?.includes(seat);
    fill(aside, out && game.phase !== "over" && (table.kind === "topface" ? t("You are watching. To play, ask the host to add you.") : t("You are watching. To play, open your mouth wide between rounds.")));
    head.classList.toggle("racing", racing);
    bar.hidden = !racing;
    const key = [table.moment, table.paused, seat, deckKey(), !racing && [game.card, game.may_redraw, cue?.beat, cue?.card, table.your_move, table.withheld]];
    const fresh = drawBody(key, () => {
      if (!racing) return build?.();
      const [controls, board, mark] = grid(game, play);
      markGrid = mark;
      fill(bar, controls);
      return board;
    });
    if (racing) markGrid(table);
    const mine = seat === game.active && !table.paused && table.kind === "topface";
    drawTools([table.moment, mine, game.may_announce, game.announced, game.may_redraw], () => [
      mine && game.may_announce && button(t("Announce the colour"), "announce", () => play("announce")),
      mine && game.announced && text("p.call", t("You have announced: {colour}.", { colour: COLOURS[game.announced] })),
      mine && game.may_redraw && button(t("Somebody saw it"), "redraw", () => play("redraw")),
    ]);
    return fresh;
  };
}

function scoreOf(game, seat) {
  if (game.challenge === "competition") return tn("{n} card", "{n} cards", game.hands[seat]);
  return game.scores ? String(game.scores[seat]) : "";
}

function race({ game, seats, seat }) {
  const headline = t("Which face is {name} pulling?", { name: seats[game.active].name });
  if (seat === null || game.away.includes(seat)) return [headline, t("You are watching this game.")];
  const missed = game.wrong.some(([who]) => who === seat);
  if (game.may_pick) {
    if (missed) return [headline, t("Not that one! One more try.")];
    const announced = game.announced && t("Background: {colour}.", { colour: COLOURS[game.announced] });
    const order = announced || (seats[game.active].camera ? t("Look at the laptop.") : t("Tap its card."));
    return [headline, order + " " + tn("You have {n} pick.", "You have {n} picks.", game.picks_left[seat])];
  }
  if (game.picks_left[seat]) return [headline, t("Got it!")];
  return [headline, missed ? t("Not that one! Wait for the others.") : t("You have no pick left this turn.")];
}

// A headline, a line of detail, and how to build what is below them.
function scene(table, play) {
  const { game, seats, seat, cue } = table;
  if (table.paused) return [t("Paused"), t("The host presses “Carry on” on the laptop.")];
  if (cue?.beat === "roll_call") return instruction(table);
  if (table.withheld) return (cue?.beat === "reveal" && instruction(table)) || [t("Look at the laptop."), ""];
  if (!["topface", "sofa"].includes(table.kind)) return handsFree(table);
  if (game.phase === "over") return finale(table);
  if (table.kind === "sofa" && game.phase !== "race") return sofa(table);
  const { name, camera } = seats[game.active];
  const mine = seat === game.active;
  if (game.card && game.phase === "race") {
    const words = table.your_move ? [t("Hold that face…"), t("Keep still, and make no sound.")] : [t("{name} can relax.", { name }), ""];
    return [...words, () => large(game.card, "white")];
  }
  if (game.card && cue) return [...instruction(table), () => large(game.card, "white")];
  if (game.card) {
    const go = () => button(t("TOP FACE!"), "imitate", () => play("imitate"), ".primary.needs-pictures");
    return [t("For your eyes only"), t("Press the button, then pull this face."), () => [large(game.card, "white"), go()]];
  }
  const back = () => text("span.card.back.large", "?");
  if (game.phase === "look") {
    return [...(instruction(table) || [t("Get ready…"), t("{name} is looking at the card.", { name })]), back];
  }
  const coming = camera ? t("{name} is about to pull a face. Watch the laptop.", { name }) : t("{name} is next", { name });
  const next = () => (mine ? button(t("Show my card"), "draw", () => play("draw"), ".primary") : text("p.call", coming));
  if (!game.last) {
    const goal =
      game.challenge === "contest"
        ? t("Pull a secret card’s face; the others race to find it. First to {n} points!", { n: 9 })
        : t("Pull a secret card’s face; the others race to find it. Empty your hand first!");
    return [mine ? t("Your turn, {name}", { name }) : t("Get ready…"), goal, () => [next(), back()]];
  }
  const frame = game.last.guesser === null ? "white.shown" : "purple";
  // The button is above the card, and TOP FACE! below it, so that a double tap starts no race.
  return [...result(table), () => [next(), game.last.card ? large(game.last.card, frame) : back()]];
}

// The camera runs each turn, so there is nothing to press.
function sofa(table) {
  const { game } = table;
  const words = instruction(table) || (game.last ? result(table) : [t("Look at the laptop."), ""]);
  return [...words, () => game.card && large(game.card, "white")];
}

function result({ game, seats }) {
  const { active, guesser, why, tied, bonus } = game.last;
  const name = seats[active].name;
  const contest = game.challenge === "contest";
  const extra = bonus ? " " + t("A bonus point for {name}’s likeness!", { name }) : "";
  if (guesser === null) {
    return [
      { time: t("Time is up!"), foul: t("No grimace, no point!") }[why] || t("Nobody found it"),
      (contest ? t("The card goes under the pile.") : t("{name} keeps the card.", { name })) + extra,
    ];
  }
  const finder = seats[guesser].name;
  const line = contest
    ? t("2 points for {finder}, 1 point for {name}.", { finder, name })
    : t("{name} gets rid of a card, found by {finder}.", { finder, name });
  const tie = tied.length ? " " + t("A dead heat: the finger nearest the centre wins.") : "";
  return [t("{name} found it!", { name: finder }), line + tie + extra];
}

function finale(table) {
  const { challenge, hands, scores } = table.game;
  return podium(table, (seat) =>
    challenge === "competition" ? tn("{n} card left", "{n} cards left", hands[seat]) : tn("{n} point", "{n} points", scores[seat]),
  );
}

// The colour filter and “I give up”, the purple cards, and the function that marks them as the race goes on.
function grid(game, play) {
  let [filter, announced] = ["", null];
  const cells = new Map(game.purple.map((id) => [id, cell(id, play)]));
  const colours = Object.keys(COLOURS).filter((colour) => game.purple.some((id) => colourOf(id) === colour));
  const filters = ["", ...colours].map((colour) =>
    button(COLOURS[colour] || t("All"), "filter-" + (colour || "all"), () => choose(colour), "." + (colour || "all")),
  );
  // It lies beside the filters and spends every pick, so it takes a second tap.
  let askedAt = 0;
  const pass = button(t("I give up"), "pass", () => {
    if (!askedAt) ask(true);
    else if (Date.now() - askedAt > DOUBLE_TAP_MS) play("pass");
  });
  const board = el("div.grid", {}, [...cells.values()]);

  function ask(sure) {
    askedAt = sure ? Date.now() : 0;
    fill(pass, sure ? t("Sure?") : t("I give up")).setAttribute("aria-pressed", sure);
  }

  function choose(colour) {
    ask(false);
    show(colour);
    scrollTo(0, 0);
  }

  function show(colour) {
    filter = colour;
    for (const [id, node] of cells) node.hidden = Boolean(filter) && colourOf(id) !== filter;
    for (const node of filters) node.setAttribute("aria-pressed", node.name === "filter-" + (filter || "all"));
  }

  function mark({ game: now, seats, seat }) {
    if (now.announced !== announced) choose((announced = now.announced));
    pass.disabled = !now.may_pick;
    board.classList.toggle("spent", seat !== null && !now.picks_left[seat]);
    for (const [who, id] of now.wrong) cells.get(id).dataset.wrong = "✕ " + seats[who].name;
    for (const node of cells.values()) {
      node.disabled = !now.may_pick || "wrong" in node.dataset;
      // A pick that was lost on the way is to be made again.
      if (now.may_pick) node.classList.remove("picked");
    }
  }

  show("");
  return [el("div.filters", {}, filters, pass), board, mark];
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
