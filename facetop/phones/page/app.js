// Joins the line to the pages. The laptop decides everything; this only shows its last word.
import { onProgress, progress, setDeck } from "./deck.js";
import { doorPage } from "./door.js";
import { facesPage } from "./faces.js";
import { button, DOUBLE_TAP_MS, fill, keyed, language, recall, refusal, remember, t, text } from "./kit.js";
import { Link } from "./link.js";
import { nudge } from "./nudge.js";
import { wordsPage } from "./words.js";

const TOAST_MS = 4000;
// Failed tries before a lost line is worth explaining.
const LONG_GONE = 5;
const TITLES = { topface: "Top Face!", sofa: t("Sofa Top Face"), showdown: t("Showdown"), telephone: t("Telephone"), toutafe: "Toutafé!" };
const byId = (id) => document.getElementById(id);

let state = null;
let note = "";
// Whether the last word from the laptop was that the host had quit.
let quit = false;
// Whether this phone was at the door with a good code.
let hadKey = false;
let renaming = false;
let heardAt = 0;
let toastTimer;

function takeSecret() {
  if (!location.hash) return;
  remember("secret", location.hash.slice(1, 100));
  history.replaceState(null, "", "/");
}

function toast(words) {
  fill(byId("toast"), words).hidden = !words;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

function send(message) {
  toast("");
  return link.send(message);
}

const mover = (game) => (moment, verb, args) => {
  document.body.classList.add("tapped");
  setTimeout(() => document.body.classList.remove("tapped"), DOUBLE_TAP_MS);
  return send({ type: "move", game, moment, verb, args });
};

const door = doorPage(byId("door"), send, rename);
const pages = { faces: facesPage(byId("faces"), mover("faces")), words: wordsPage(byId("words"), mover("words")) };
const drawBar = keyed(byId("bar"));

function show(id) {
  for (const section of ["door", "faces", "words"]) byId(section).hidden = section !== id;
  const slots = id === "door" ? [] : Object.keys(pages).filter((slot) => state.games[slot]);
  const due = slots.map((slot) => state.games[slot].your_move);
  const watching = slots.length > 0 && slots.every((slot) => state.games[slot].seat === null);
  document.title = due.includes(true) ? t("Your move!") : "facetop";
  drawBar([id, slots.map((slot) => state.games[slot].kind), due, watching], () => [
    slots.map((slot, n) => {
      const title = TITLES[state.games[slot].kind] || "facetop";
      const tab = button([title, due[n] && text("small", t("Your move!"))], "tab-" + slot, () => choose(slot), ".tab");
      tab.setAttribute("aria-pressed", slot === id);
      return tab;
    }),
    watching && button(t("Change my name"), "rename", rename, ".tab"),
  ]);
}

// The guest stays in the room meanwhile, so a lock or a new code does not shut them out.
function rename() {
  renaming = true;
  door.rename(state.name, (name) => {
    renaming = false;
    send({ type: "rename", name });
    HANDLERS.state(state, heardAt);
  });
  show("door");
}

function choose(slot) {
  remember("tab", slot);
  show(slot);
}

// The guest's own choice while it has a seat in a game under way; else the game that needs them most.
function bestTab(games) {
  const worth = (slot) => {
    const { seat, game } = games[slot];
    return 4 * (seat !== null) + 2 * (game.phase !== "over") + (slot === recall("tab"));
  };
  return Object.keys(games).sort((a, b) => worth(b) - worth(a))[0];
}

const HANDLERS = {
  token: ({ token }) => remember("token", token),
  deck: setDeck,
  // A tap on something that has just gone is nobody's mistake: the page already shows what came of it.
  refused: ({ reason, details }) => reason !== "stale" && toast(refusal(reason, details)),

  door(message) {
    [state, renaming] = [null, false];
    if (hadKey && !message.secret) note = t("The host has changed the code. Scan the new one, or type it.");
    hadKey = Boolean(message.secret);
    remember("secret", message.secret);
    door.knock(message, note);
    show("door");
  },

  state(message, at = Date.now()) {
    heardAt = at;
    const before = state?.games || {};
    const { games } = (state = message);
    [note, hadKey] = ["", false];
    remember("name", state.name);
    const begun = Object.keys(games).some(
      (slot) => !before[slot] || (before[slot].game.phase === "over" && games[slot].game.phase !== "over"),
    );
    // A guesser who becomes the active player had a move before too, and is called all the same.
    const duty = (table) => table?.your_move && (table.game.active === table.seat ? "active" : "other");
    const called = Object.keys(games).filter((slot) => games[slot].your_move && duty(games[slot]) !== duty(before[slot]));
    // With the clock running, whoever must pull the face needs their card at once.
    const pulling = called.includes("faces") && games.faces.game.phase === "race" && games.faces.game.card;
    const tab = pulling ? "faces" : begun || !games[recall("tab")] ? bestTab(games) : recall("tab");
    if (called.length) nudge();
    for (const [slot, table] of Object.entries(games)) {
      if (pages[slot](table, heardAt) && slot === tab) scrollTo(0, 0);
    }
    drawProgress();
    if (renaming) return;
    if (tab) return choose(tab);
    door.wait(state);
    show("door");
  },

  bye({ reason }) {
    quit = reason === "quit";
    if (reason === "late") toast(t("The connection dropped, and that tap was lost. Try again."));
    if (quit || reason === "flood" || reason === "late") return;
    [state, renaming] = [null, false];
    if (reason === "replaced") {
      link.rest();
      door.tell(t("The game is open in another tab."), () => link.wake());
    } else {
      remember("token", "");
      note = reason === "removed" ? t("The host has removed this phone.") : "";
      if (reason === "closed") link.rest();
      door.tell(note || t("The host has switched phones off. Thanks for playing!"));
    }
    show("door");
  },
};

function drawProgress() {
  const share = progress();
  const words = share < 0 ? t("The pictures did not come. Trying again…") : t("Fetching the pictures: {share}%", { share });
  const waiting = share !== null && Boolean(state?.games.faces);
  fill(byId("pictures"), waiting && words).hidden = !waiting;
  for (const node of document.querySelectorAll(".needs-pictures")) node.disabled = share !== null;
}
onProgress(drawProgress);

document.documentElement.lang = language.replace("_", "-");
takeSecret();
door.tell(t("Looking for the laptop…"));

const link = new Link({
  opened: () => link.send({ type: "hello", token: recall("token"), secret: recall("secret") }),
  message(message) {
    byId("offline").hidden = true;
    document.body.classList.remove("offline");
    quit = false;
    HANDLERS[message.type](message);
  },
  lost(failures) {
    const looking = failures < LONG_GONE ? t("Looking for the laptop…") : t("Still looking. Check the Wi-Fi, or scan the QR code again.");
    const words = quit ? t("The host has stopped for now. This page comes back with their game, or when they press “Play with phones”.") : looking;
    fill(byId("offline"), words).hidden = false;
    document.body.classList.add("offline");
  },
});

// A new QR code, scanned into a tab that was already open.
addEventListener("hashchange", () => {
  takeSecret();
  location.reload();
});
