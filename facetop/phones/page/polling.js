// A line made of plain HTTP requests, with as much of a WebSocket's interface as link.js uses.
export class PollingSocket {
  constructor() {
    this.readyState = WebSocket.CONNECTING;
    this.stop = new AbortController();
    // Messages leave one at a time, and so arrive in order.
    this.sending = Promise.resolve();
    this.listen().catch(() => this.close());
  }

  send(text) {
    this.sending = this.sending.then(() => this.post("send", text)).catch(() => this.close());
  }

  close() {
    if (this.readyState === WebSocket.CLOSED) return;
    this.readyState = WebSocket.CLOSED;
    this.stop.abort();
    this.onclose?.();
  }

  async post(action, body) {
    const headers = this.session ? { Authorization: "Bearer " + this.session } : {};
    const answer = await fetch("/poll/" + action, { method: "POST", headers, body, signal: this.stop.signal });
    if (!answer.ok) throw new Error(answer.statusText);
    return answer.text();
  }

  async listen() {
    this.session = await this.post("open");
    if (this.readyState === WebSocket.CLOSED) return;
    this.readyState = WebSocket.OPEN;
    this.onopen?.();
    for (;;) {
      for (const message of JSON.parse(await this.post("receive"))) {
        if (message === null) return this.close();
        this.deliver(message);
      }
    }
  }

  // As with a WebSocket, an error in the page is reported, and does not close the line.
  deliver(message) {
    try {
      this.onmessage?.({ data: JSON.stringify(message) });
    } catch (error) {
      reportError(error);
    }
  }
}
