import type { Role } from "../api/schema";

export const ROLES: Record<Role, string> = {
  agent: "Fetches one service's policies and reports its traffic.",
  viewer: "Sees everything but tokens, and changes nothing.",
  editor: "Changes policies and alert rules, pauses retries and silences alerts.",
  admin: "Also manages layers, waivers, receivers and tokens.",
};
