import { queries } from "../api/client";
import { diffQuery } from "../history/revisions";
import { fleetQuery } from "../services/fleet";
import { links } from "./links";

/** Asks for what takes the server longest while the first page is still being set up, if that page needs it. */
export function giveHeadStart(address: string) {
  const [pathname, query] = address.split("?");
  const revision = Number(new URLSearchParams(query).get("number"));
  if (!pathname || pathname === links.map) queries.prefetchQuery(fleetQuery);
  if (pathname === "/revision" && revision > 0) queries.prefetchQuery(diffQuery(revision - 1, revision));
}
