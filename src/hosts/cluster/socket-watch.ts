/** The server's end of a WebSocket that msw or Playwright has intercepted. */
export interface InterceptedSocket {
  send(message: string): void;
  close(code: number, reason?: string): void;
  onClose(listener: () => void): void;
}

/** Sends a watch's events, one to a message. The handshake is already over, so a refusal can only close the socket. */
export async function watchOverSocket(
  open: (signal: AbortSignal) => Promise<Response>,
  socket: InterceptedSocket,
): Promise<void> {
  const closed = new AbortController();
  socket.onClose(() => closed.abort());
  try {
    const { status, body } = await open(closed.signal);
    if (status !== 200 || !body) return socket.close(1011, `the server answered ${status}`);
    // A chunk always holds whole lines.
    for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
      for (const line of chunk.split(/(?<=\n)/)) socket.send(line);
    }
    socket.close(1000);
  } catch {
    if (!closed.signal.aborted) socket.close(1001);
  }
}
