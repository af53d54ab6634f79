// Letter tiles to tap or drag.
import { button, el, fill, recall, remember, t } from "./kit.js";

// Further than a tap wanders.
const DRAG_PX = 10;
const look = (letter) => ("AEIOUY".includes(letter) ? ".tile.vowel" : ".tile");

export function wordTiles(word) {
  const node = el("div.tiles.word", {}, [...word].map((letter) => el("span" + look(letter), {}, letter)));
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", word);
  return node;
}

// The word on the upper row, the letters still to place on the lower. A draft outlives a reload.
export function builder(letters, submit) {
  const [dealt, order] = recall("draft").split(":");
  let placed = dealt === letters ? [...order].map(Number) : [];
  const [word, rack] = [el("div.tiles.slots"), el("div.tiles")];
  const send = button(t("That’s my word"), "word", () => submit(placed.map((n) => letters[n]).join("")), ".primary");
  const tiles = [...letters].map(tile);

  function put(n, place) {
    placed = placed.filter((other) => other !== n);
    if (place !== null) placed.splice(place, 0, n);
    draw();
  }

  function draw() {
    fill(word, tiles.map((_, place) => tiles[placed[place]] || el("span.slot")));
    fill(rack, tiles.map((node, n) => (placed.includes(n) ? el("span.gap") : node)));
    send.disabled = placed.length < letters.length;
    remember("draft", letters + ":" + placed.join(""));
  }

  function tile(letter, n) {
    let [from, dragged] = [null, false];
    const node = button(letter, "tile-" + n, () => {
      if (!dragged) put(n, placed.includes(n) ? null : placed.length);
    }, look(letter));
    node.onpointerdown = (event) => {
      [from, dragged] = [event, false];
      node.setPointerCapture(event.pointerId);
    };
    node.onpointermove = (event) => {
      if (!from) return;
      const [dx, dy] = [event.clientX - from.clientX, event.clientY - from.clientY];
      dragged = dragged || Math.hypot(dx, dy) > DRAG_PX;
      if (dragged) node.style.transform = `translate(${dx}px, ${dy}px)`;
    };
    node.onpointerup = node.onpointercancel = (event) => {
      from = null;
      node.style.transform = "";
      if (!dragged || event.type !== "pointerup") return;
      const { left, width } = word.getBoundingClientRect();
      const place = Math.max(0, Math.floor(((event.clientX - left) / width) * letters.length));
      put(n, event.clientY < rack.getBoundingClientRect().top ? place : null);
    };
    return node;
  }

  draw();
  const clear = button(t("Start again"), "clear", () => {
    placed = [];
    draw();
  });
  return [word, rack, el("div.pair", {}, clear, send)];
}
