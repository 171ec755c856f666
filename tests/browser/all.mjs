// The viewer's tests, in one process so that they share a browser. Run them with `node --test`.

import "./replay.mjs";
import "./panels.mjs";
import "./marks.mjs";
import "./autopsy.mjs";
import "./lists.mjs";
import "./navigation.mjs";
import "./server.mjs";
import "./forfeits.mjs";
import "./live.mjs";
import "./hand.mjs";
import "./commands.mjs";
import "./resuming.mjs";
import "./layout.mjs";
import "./nethack.mjs";
