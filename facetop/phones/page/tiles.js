// Letter tiles to tap or drag.
import { button, el, fill, recall, remember, t } from "./kit.js";

// A finger that lifts nearer than this to where it landed has tapped, however it slid.
const TAP_PX = 22;
const look = (letter, vowels) => (vowels.includes(letter) ? ".tile.vowel" : ".tile");

export function wordTiles(word, vowels) {
  const node = el("div.tiles.word", {}, [...word].map((letter) => el("span" + look(letter, vowels), {}, letter)));
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", word);
  return node;
}

// The word's slots on the upper row, the letters still to place on the lower. A draft outlives a reload.
export function builder({ letters, vowels }, submit) {
  const [dealt, order = ""] = recall("draft").split(":");
  // For each slot, the number of the tile in it, or null.
  let slots = [...letters].map((_, place) => (dealt === letters && /\d/.test(order[place]) ? Number(order[place]) : null));
  const [word, rack] = [el("div.tiles.slots"), el("div.tiles")];
  const send = button(t("That’s my word"), "word", () => submit(slots.map((n) => letters[n]).join("")), ".primary");
  const tiles = [...letters].map(tile);

  // Tiles that are in the way move along, towards the nearest empty slot.
  function put(n, place) {
    slots = slots.map((other) => (other === n ? null : other));
    if (place !== null) {
      const gaps = slots.flatMap((other, gap) => (other === null ? [gap] : []));
      slots.splice(gaps.sort((a, b) => Math.abs(a - place) - Math.abs(b - place) || b - a)[0], 1);
      slots.splice(place, 0, n);
    }
    draw();
  }

  function draw() {
    fill(word, slots.map((n) => tiles[n] || el("span.slot")));
    fill(rack, tiles.map((node, n) => (slots.includes(n) ? el("span.gap") : node)));
    send.disabled = slots.includes(null);
    remember("draft", letters + ":" + slots.map((n) => n ?? "-").join(""));
  }

  function tile(letter, n) {
    let from = null;
    const tap = () => put(n, slots.includes(n) ? null : slots.indexOf(null));
    // A pointer's taps are taken when it lifts. This is for the keyboard.
    const node = button(letter, "tile-" + n, (event) => event.detail === 0 && tap(), look(letter, vowels));
    node.onpointerdown = (event) => {
      from = event;
      node.setPointerCapture(event.pointerId);
    };
    node.onpointermove = (event) => {
      if (from) node.style.transform = `translate(${event.clientX - from.clientX}px, ${event.clientY - from.clientY}px)`;
    };
    node.onpointerup = node.onpointercancel = (event) => {
      const start = from;
      from = null;
      node.style.transform = "";
      if (!start || event.type !== "pointerup") return;
      if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < TAP_PX) return tap();
      const { left, width } = word.getBoundingClientRect();
      const place = Math.min(letters.length - 1, Math.max(0, Math.floor(((event.clientX - left) / width) * letters.length)));
      put(n, event.clientY < rack.getBoundingClientRect().top ? place : null);
    };
    return node;
  }

  draw();
  const clear = button(t("Start again"), "clear", () => {
    slots = slots.map(() => null);
    draw();
  });
  return [word, rack, el("div.pair", {}, clear, send)];
}
