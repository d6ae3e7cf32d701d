import { queries } from "../api/client";
import { diffQuery } from "../history/revisions";
import { fleetQuery } from "../services/fleet";
import { links } from "./links";

/** Asks for what takes the server longest while the first page is still being set up, if that page needs it. */
export function giveHeadStart(address: string) {
  const [pathname, query] = address.split("?");
  const { number, from, to, name } = Object.fromEntries(new URLSearchParams(query));
  if (!pathname || pathname === links.map) queries.prefetchQuery(fleetQuery);
  if (pathname === "/revision") prefetchDiff(Number(number) - 1, Number(number));
  // The diff of one named entry is quick.
  if (pathname === "/diff" && !name) prefetchDiff(Number(from), Number(to));
}

function prefetchDiff(from: number, to: number) {
  if (from >= 0 && to >= 0) queries.prefetchQuery(diffQuery(from, to));
}
