import type { Page } from "@playwright/test";
import { links, type Route, routeName } from "../src/shell/links";

/**
 * A page, as it is for one written route. `shows` is text in its main part that needs the page's data, and `empty` what
 * it says if it has none, which the benchmark does not accept.
 */
export type PageCase = { name: string; path: string; shows: string; empty?: string };

/**
 * Every page. The browser test checks each for accessibility, fit and markup in names, and `./bench ui` times each.
 * The route may have no traffic, and the fleet is the demo or a large one, so `shows` or `empty` must hold in each case.
 */
export function pagesFor(route: Route): PageCase[] {
  const { caller, target } = route;
  return [
    // Watch
    { name: "map", path: links.map, shows: "Databases" },
    { name: "map-focus", path: `${links.focus(caller)}&${new URLSearchParams(route)}`, shows: routeName(route) },
    { name: "map-table", path: links.table({ search: routeName(route) }), shows: routeName(route) },
    { name: "services", path: links.services, shows: target },
    { name: "service", path: links.service(caller), shows: "Policy in force" },
    { name: "service-settings", path: links.serviceSettings(caller), shows: "Most retries" },
    { name: "agents", path: links.agents(), shows: "Revision held" },
    { name: "lint", path: links.lint(), shows: "Fix:", empty: "Lint finds nothing" },
    { name: "explain", path: links.explain(route), shows: "Comes from" },
    { name: "route", path: links.route(route), shows: "Retries made" },
    { name: "route-month", path: links.route(route, { last: "30d" }), shows: "Retries made" },
    { name: "route-policy", path: links.policy(route), shows: "Inherits" },

    // Respond
    { name: "alerts", path: links.alerts, shows: "Firing", empty: "Kept for 90 days" },
    { name: "incident", path: links.incident(1), shows: "Notifications", empty: "No such incident" },
    { name: "rules", path: links.rules, shows: "waiver-expiring" },
    { name: "rule", path: links.rule("retry-spike"), shows: "Threshold" },
    { name: "new-rule", path: links.rule(caller, "frequent-cause"), shows: "Threshold" },
    { name: "silences", path: links.silences, shows: "Open alerts", empty: "Nothing is silenced" },
    { name: "new-silence", path: links.newSilence(route), shows: "Open alerts", empty: "Nothing is silenced" },
    { name: "new-pause", path: links.newPause(route), shows: "Resume", empty: "Nothing is paused" },
    { name: "pauses", path: links.pauses, shows: "Resume", empty: "Nothing is paused" },

    // Change
    { name: "change", path: links.changePolicy("write"), shows: "Attempts/call" },
    { name: "route-yaml", path: `${links.policy(route)}&view=yaml`, shows: "Comments are not kept" },
    { name: "templates", path: links.templates, shows: "payment" },
    { name: "template", path: links.template("write"), shows: "Overrides" },
    { name: "canaries", path: links.canaries, shows: "Verdict", empty: "No canary is running" },
    { name: "canary", path: links.canary(1), shows: "Comparison", empty: "There is no canary 1" },
    { name: "history", path: links.history(), shows: "Undo" },
    { name: "service-history", path: links.serviceHistory(caller), shows: "Undo" },
    { name: "revision", path: links.revision(1), shows: "What is written" },
    { name: "diff", path: links.diff(1, 2), shows: "What is written", empty: "There is no revision 2" },

    // Set up
    { name: "add-service", path: links.addService(caller), shows: "Its first route" },
    { name: "receivers", path: links.receivers, shows: "Latest attempt", empty: "No receivers" },
    { name: "messages", path: links.messages(), shows: "Queued", empty: "No messages" },
    { name: "files", path: links.files, shows: "Prune" },
    { name: "import", path: links.import(caller), shows: "Spring profiles" },
    { name: "export", path: links.export(), shows: "Download" },
    { name: "layers", path: links.layers, shows: "Last changed" },
    { name: "layer", path: links.layer("service"), shows: "In force" },
    { name: "waivers", path: links.waivers, shows: "Expires", empty: "No waivers" },
    { name: "audit", path: links.audit(), shows: "Revision" },
    { name: "tokens", path: links.tokens, shows: "Revoke" },
    { name: "sessions", path: links.sessions, shows: "Until", empty: "Nobody is signed in" },
    { name: "server", path: links.server, shows: "Leader" },
    { name: "new-token", path: links.newToken, shows: "Make the token" },
  ];
}

/** Waits until a page shows its data, with nothing left loading. */
export async function usable(page: Page, { shows, empty = shows }: PageCase) {
  await page.waitForFunction(
    (signs) => {
      const text = document.querySelector("main")?.textContent ?? "";
      return signs.some((sign) => text.includes(sign)) && !document.querySelector('[role="progressbar"]');
    },
    [shows, empty],
  );
}

export const LOOKS = [
  { colorScheme: "light", width: 1440 },
  { colorScheme: "dark", width: 360 },
  { colorScheme: "dark", width: 1440 },
  { colorScheme: "light", width: 360 },
] as const;

export async function wear(page: Page, { colorScheme, width }: (typeof LOOKS)[number]) {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 900 });
}

/** Saves the page on show in both themes, wide and at phone width. */
export async function photograph(page: Page, directory: string, { name }: PageCase) {
  for (const look of LOOKS) {
    await wear(page, look);
    await page.screenshot({ path: `${directory}/${name}-${look.colorScheme}-${look.width}.png`, fullPage: true });
  }
}
