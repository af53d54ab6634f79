// Before a game: the code, the name, and the wait.
import { button, el, keyed, language, recall, refusal, remember, t, text } from "./kit.js";

export function doorPage(root, send, rename) {
  const draw = keyed(root);
  const title = () => text("p.logo", "facetop");

  function ask(label, field, action, submit) {
    const input = el("input", { autocomplete: "off", required: true, spellcheck: false, ...field });
    const onsubmit = (event) => {
      event.preventDefault();
      submit(input.value);
    };
    return el("form", { onsubmit }, el("label", {}, label, input), el("button.primary", { name: "enter" }, action));
  }

  return {
    knock({ secret, locked, seats }, note) {
      if (!secret) {
        const field = { name: "code", inputMode: "numeric", maxLength: 12 };
        const form = () => ask(t("The code on the laptop"), field, t("Come in"), (code) => send({ type: "code", code }));
        return draw(["code", note], () => [title(), note && text("p.call", note), form(), text("p.muted", t("Or scan its QR code."))]);
      }
      if (locked) return draw("locked", () => [title(), text("p.call", refusal("locked"))]);
      const join = (name) => send({ type: "join", name });
      const field = { name: "guest", maxLength: 100, value: recall("name"), autocapitalize: "words" };
      // Kept as it is typed, in case the code changes meanwhile.
      field.oninput = (event) => remember("name", event.target.value);
      draw("name", () => [title(), ask(t("Your name"), field, t("Join"), join), el("div.seats")]);
      keyed(root.querySelector(".seats"))(seats, () => [
        seats.length > 0 && text("p.muted", t("Already playing? Tap your name.")),
        el("div.people", {}, seats.map((name, n) => button(name, "seat-" + n, () => join(name)))),
      ]);
    },

    rename(name, submit) {
      const field = { name: "guest", maxLength: 100, value: name, autocapitalize: "words" };
      draw("rename", () => [title(), ask(t("Your name"), field, t("OK"), submit)]);
    },

    wait({ name, waiting, guests, evening }) {
      const { cue, players = [] } = evening || {};
      const idle = cue?.headline?.[language] || (cue ? t("Look at the laptop.") : t("The host starts the game on the laptop."));
      const line = waiting ? t("Somebody already plays under this name. If that is you, ask the host to press “Let in”.") : idle;
      const others = guests.filter((guest) => !players.some((player) => player.name === guest));
      const chip = (look, words, points) => el("li.chip" + look, {}, text("bdi", words), points > 0 && text("b", String(points)));
      draw([name, waiting, guests, evening], () => [
        title(),
        text("h1", t("Hello, {name}!", { name })),
        text("p.call", line),
        cue?.detail && text("p.muted", cue.detail[language]),
        el("ul.chips.guests", {}, players.map((one) => chip(".seat-" + one.colour, one.name, one.points)), others.map((one) => chip("", one))),
        button(t("Change my name"), "rename", rename),
      ]);
    },

    tell(words, action) {
      draw(words, () => [title(), text("p.call", words), action && button(t("Play here"), "wake", action, ".primary")]);
    },
  };
}
