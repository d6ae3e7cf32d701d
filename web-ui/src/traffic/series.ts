import type { Rates } from "../api/schema";
import { refusedOf } from "./rates";

/** Each has its own dash, so that none is told apart by colour alone. */
export const SERIES = [
  { name: "Calls", colour: "var(--series-1)", dash: undefined, of: ({ calls }: Rates) => calls },
  { name: "Retries made", colour: "var(--series-2)", dash: "1 4", of: ({ retries }: Rates) => retries },
  { name: "Retries refused", colour: "var(--series-3)", dash: "7 4", of: refusedOf },
];
