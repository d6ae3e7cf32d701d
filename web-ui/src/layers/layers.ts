import type { Layer } from "../api/schema";

/** Which routes each layer governs, in the order in which they are tried. */
export const GOVERNS: Record<Layer, string> = {
  database: "Routes to a database.",
  background: "Routes to work that nobody waits for: a topic, a queue or a job.",
  gateway: "Any other route from a gateway.",
  service: "Every other route.",
};
