// The cards. All pictures come in one download, so showing a secret card asks the network for nothing.
import { el, language, recall } from "./kit.js";

const RETRY_MS = 2000;
// A download that brings nothing for this long is started again.
const STALL_MS = 8000;
let cards = new Map();
// The percentage fetched, -1 after a failure, or null once the pictures are in.
let share = null;
let changed = () => {};
let key = "";

export const colourOf = (id) => cards.get(id).colour;
export const nameOf = (id) => cards.get(id).names[language];
export const progress = () => share;
export const onProgress = (listener) => (changed = listener);
export const deckKey = () => key;

export function picture(id, frame) {
  const image = el("img", { alt: nameOf(id), draggable: false });
  image.dataset.card = id;
  if (cards.get(id).url) image.src = cards.get(id).url;
  const card = el(`span.card.${frame}.${colourOf(id)}`, {}, image);
  // Shown until the picture covers it.
  card.dataset.name = nameOf(id);
  return card;
}

export function setDeck(deck) {
  const before = cards;
  cards = new Map(deck.cards.map((card) => [card.id, card]));
  if (deck.key === key) {
    for (const card of cards.values()) card.url = before.get(card.id).url;
    return;
  }
  for (const card of before.values()) if (card.url) URL.revokeObjectURL(card.url);
  key = deck.key;
  download(key);
}

function report(wanted, now) {
  if (wanted !== key) return;
  share = now;
  changed();
}

async function fetchAll(wanted) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALL_MS);
  try {
    const answer = await fetch("/cards/" + wanted, { headers: { Authorization: "Bearer " + recall("token") }, signal: stop.signal });
    if (!answer.ok) throw new Error(answer.statusText);
    const [reader, size, parts] = [answer.body.getReader(), Number(answer.headers.get("Content-Length")), []];
    for (let got = 0, part; !(part = await reader.read()).done; ) {
      parts.push(part.value);
      got += part.value.length;
      report(wanted, Math.min(99, Math.floor((100 * got) / size)));
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALL_MS);
    }
    return await new Response(new Blob(parts)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

async function download(wanted) {
  let data;
  report(wanted, 0);
  try {
    data = await fetchAll(wanted);
  } catch {
    report(wanted, -1);
    setTimeout(() => wanted === key && download(wanted), RETRY_MS);
    return;
  }
  if (wanted !== key) return;
  let at = 0;
  for (const card of cards.values()) {
    const size = new DataView(data).getUint32(at);
    const bytes = new Uint8Array(data, at + 4, size);
    if (size) card.url = URL.createObjectURL(new Blob([bytes], { type: "image/webp" }));
    at += 4 + size;
  }
  for (const image of document.querySelectorAll("img[data-card]")) {
    const url = cards.get(image.dataset.card)?.url;
    if (url) image.src = url;
  }
  report(wanted, null);
}
