// A first bot: it drinks when it is badly hurt, and otherwise moves at random.
import WebSocket from "ws";

const socket = new WebSocket(process.env.QUAFF_URL ?? "ws://127.0.0.1:7878/v1");
const send = (/** @type {object} */ request) => socket.send(JSON.stringify(request));
let /** @type {any} */ latest;

socket.on("open", () => send({ type: "start", scenario: "emergency-healing", legal_actions: true }));
socket.on("message", (frame) => {
  const reply = JSON.parse(frame.toString());
  // A refusal changes nothing, so the bot chooses again from what it last saw.
  if (reply.code !== "illegal_action") latest = reply;
  const { session, step, observation: seen } = latest;
  if (seen.outcome) {
    console.log(`${seen.outcome.type} after ${step} steps: ${seen.outcome.cause}`);
    return socket.close();
  }
  const wanted = seen.hero.hp < 15 ? "quaff" : "move";
  const fitting = seen.legal_actions.filter((/** @type {{type: string}} */ { type }) => type === wanted);
  const choices = fitting.length > 0 ? fitting : seen.legal_actions;
  const action = choices[Math.floor(Math.random() * choices.length)];
  seen.legal_actions.splice(seen.legal_actions.indexOf(action), 1);
  send({ type: "act", session, action });
});
