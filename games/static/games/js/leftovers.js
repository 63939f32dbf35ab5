// On a result page: hands in any moves that were still waiting when the table was closed.

import { handIn, leftFor } from "./parcels.js";

const address = document.querySelector("script[data-act]").dataset.act;

async function handInAll() {
  let anyDone = false;
  for (const parcel of leftFor(address)) anyDone = (await handIn(address, parcel)) || anyDone;
  if (anyDone) location.reload();
}

handInAll();
addEventListener("online", handInAll);
