// A bot that waits twice, and then does what its argument says: `crash` or `hang`.

import WebSocket from "ws";

const socket = new WebSocket(process.env.QUAFF_URL ?? "");
socket.on("open", () => socket.send(JSON.stringify({ type: "start" })));
socket.on("message", (frame) => {
  const { session, step } = JSON.parse(frame.toString());
  if (step < 2) return socket.send(JSON.stringify({ type: "act", session, action: { type: "wait" } }));
  if (process.argv[2] !== "crash") return;
  console.error("<b>out of ideas</b>");
  process.exit(3);
});
