// The cards. All pictures come in one download, so showing a secret card asks the network for nothing.
import { el, language, recall } from "./kit.js";

const RETRY_MS = 2000;
let cards = new Map();
let key = "";

export const colourOf = (id) => cards.get(id).colour;
export const nameOf = (id) => cards.get(id).names[language];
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

async function download(wanted) {
  let data;
  try {
    const answer = await fetch("/cards/" + wanted, { headers: { Authorization: "Bearer " + recall("token") } });
    if (!answer.ok) throw new Error(answer.statusText);
    data = await answer.arrayBuffer();
  } catch {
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
}
