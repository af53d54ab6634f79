// The line to the laptop. It comes back by itself after sleep, or a lost Wi-Fi.
// It is a WebSocket or, where that fails, as in some Safaris on a home network, plain HTTP requests.
import { PollingSocket } from "./polling.js";

const PING_MS = 3000;
// A dead Wi-Fi closes nothing: only silence tells.
const PATIENCE_MS = 5000;
// After a screen has been locked for this long, its line is more likely dead than not.
const ASLEEP_MS = 2000;
const RETRY_MS = [200, 500, 1000, 2000];
const OPENERS = [() => new WebSocket(`ws://${location.host}/line`), () => new PollingSocket()];

export class Link {
  constructor({ opened, message, lost }) {
    Object.assign(this, { opened, message, lost, socket: null, failures: 0, resting: false });
    // The way that worked last comes first.
    this.openers = OPENERS;
    setInterval(() => this.ping(), PING_MS);
    addEventListener("online", () => this.wake());
    addEventListener("pageshow", () => this.wake());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return (this.hiddenAt = Date.now());
      // A new line at once, rather than a ping and its wait.
      if (Date.now() - this.hiddenAt > ASLEEP_MS) this.drop();
      this.wake();
    });
    this.open();
  }

  // A tap is never kept for later: by then the game has moved on. By `at`, the laptop drops one that the network kept.
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message.type === "ping" ? message : { ...message, at: Date.now() }));
    this.expect();
    return true;
  }

  wake() {
    this.resting = false;
    if (this.socket) this.ping();
    else this.open();
  }

  // Stay off the line until `wake`.
  rest() {
    this.resting = true;
    this.drop();
  }

  ping() {
    this.send({ type: "ping" });
  }

  open([opener, ...untried] = this.openers) {
    this.drop();
    this.untried = untried;
    try {
      this.socket = opener();
    } catch {
      return this.retry();
    }
    const socket = this.socket;
    this.expect();
    socket.onopen = () => this.opened();
    socket.onclose = () => this.retry();
    socket.onmessage = (event) => {
      this.heard();
      this.openers = [opener, ...OPENERS.filter((other) => other !== opener)];
      this.untried = [];
      const message = JSON.parse(event.data);
      this.failures = message.reason === "flood" ? RETRY_MS.length : 0;
      if (message.type !== "pong") this.message(message);
    };
  }

  expect() {
    this.deadline = this.deadline || setTimeout(() => this.retry(), PATIENCE_MS);
  }

  heard() {
    clearTimeout(this.deadline);
    this.deadline = null;
  }

  drop() {
    this.heard();
    clearTimeout(this.again);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  retry() {
    this.drop();
    if (this.resting) return;
    if (this.untried.length) return this.open(this.untried);
    this.lost(this.failures);
    this.again = setTimeout(() => this.open(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }
}
