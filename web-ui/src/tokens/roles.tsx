import type { Role, Token } from "../api/schema";
import { number } from "../ui/format";

export const ROLES: Record<Role, string> = {
  agent: "Fetches one service's policies and reports its traffic.",
  viewer: "Sees everything but tokens, and changes nothing.",
  editor: "Changes policies and alert rules, pauses retries and silences alerts.",
  admin: "Also manages layers, waivers, receivers and tokens.",
};

const MOST_NAMED = 3;

/** The services that a token is for. */
export function Reach({ token: { service, services } }: { token: Token }) {
  if (service) return service;
  if (!services) return <span className="muted">All</span>;
  if (services.length <= MOST_NAMED) return services.join(", ");
  return (
    <details>
      <summary>{number(services.length)} services</summary>
      {services.join(", ")}
    </details>
  );
}
