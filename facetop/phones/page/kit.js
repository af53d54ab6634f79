// Texts, elements and storage. Users' text only ever becomes text nodes.
import { REASONS, TEXTS, THEMES } from "./texts.js";

const spoken = (navigator.languages || [navigator.language]).map((code) => code.slice(0, 2).toLowerCase());
export const language = spoken.find((code) => code in TEXTS) || "en";

// The server finds the texts to translate by this function's name and a double quote.
export function t(text, values = {}) {
  return (TEXTS[language][text] || text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// A standard theme in this phone's language; the host's own stay as they are.
const themeNames = new Map(Object.entries(THEMES[language]));
export const themeName = (theme) => themeNames.get(theme) ?? theme;

export const singular = (n) => n === 1 || (n === 0 && language === "fr");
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
  const { name, away } = table.seats[seat];
  const node = el("li.chip.seat-" + seat, {}, text("bdi", name), rest);
  node.classList.toggle("away", away);
  node.classList.toggle("me", seat === table.seat);
  return node;
}
