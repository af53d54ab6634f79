// Texts, elements and storage. Users' text only ever becomes text nodes.
import { PLURAL_FORM, PLURALS, REASONS, TEXTS, THEMES } from "./texts.js";

// The second half of a double tap must not land on whatever the first half brought up.
export const DOUBLE_TAP_MS = 400;

const served = new Map(Object.keys(TEXTS).map((code) => [code.toLowerCase().replace("_", "-"), code]));
const spoken = (navigator.languages || [navigator.language]).flatMap((code) => [code.toLowerCase(), code.split("-")[0]]);
export const language = served.get(spoken.find((code) => served.has(code))) || "en";

const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// The server finds the texts to translate by these two functions' names and a double quote.
export const t = (text, values = {}) => filled(TEXTS[language][text] || text, values);

export function tn(one, many, n, values = {}) {
  const form = PLURALS[language][one]?.[PLURAL_FORM[language](n)];
  return filled(form || (n === 1 ? one : many), { n, ...values });
}

export function listed(names) {
  const last = names[names.length - 1];
  return names.length > 1 ? t("{others} and {last}", { others: names.slice(0, -1).join(", "), last }) : last;
}

// A standard theme in this phone's language; the host's own stay as they are.
const themeNames = new Map(Object.entries(THEMES[language]));
export const themeName = (theme) => themeNames.get(theme) ?? theme;

export const refusal = (reason, details) => t(REASONS[reason], details);

export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.textContent = "";
  node.append(...children.flat(3).filter(Boolean));
  return node;
}

export const text = (selector, words) => el(selector, {}, words);
export const button = (words, name, onclick, look = "") =>
  el("button" + look, { type: "button", name, onclick }, words);

// A part of the page that is rebuilt only when its key changes, so that nothing is swept from under a finger.
export function keyed(node) {
  let shown;
  return (key, build) => {
    if (shown === JSON.stringify(key)) return false;
    shown = JSON.stringify(key);
    fill(node, build());
    return true;
  };
}

// Some private modes refuse storage; the page then remembers until it is reloaded.
const memory = {};
export function recall(key) {
  try {
    return localStorage.getItem("facetop." + key) || memory[key] || "";
  } catch {
    return memory[key] || "";
  }
}

export function remember(key, value) {
  memory[key] = value;
  try {
    localStorage.setItem("facetop." + key, value);
  } catch {
    // Kept in memory.
  }
}

export function chip(table, seat, ...rest) {
  const { name, away, colour } = table.seats[seat];
  const node = el("li.chip.seat-" + colour, {}, text("bdi", name), rest);
  node.classList.toggle("away", away);
  node.classList.toggle("me", seat === table.seat);
  return node;
}
