import type { ComponentType } from "react";
import { createHashRouter, type RouteObject } from "react-router";
import { SessionGate } from "../session/SessionGate";
import { followSignInLink, resumeSession } from "../session/session";
import { Loading } from "../ui/Loaded";
import { Broken, NotFound } from "./DeadEnds";
import { Shell } from "./Shell";

/** A page, or with an empty path its parent's first tab, whose script is fetched when it is first opened. */
function page<Name extends string>(
  path: string,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
  tabs?: RouteObject[],
): RouteObject {
  const lazy = async () => ({ Component: (await load())[name] });
  return path ? { path, lazy, children: tabs } : { index: true, lazy };
}

const PAGES = [
  // Watch
  page("", () => import("../map/MapPage"), "MapPage"),
  page("services", () => import("../services/ServicesPage"), "ServicesPage"),
  page("service", () => import("../services/ServicePage"), "ServicePage", [
    page("", () => import("../services/ServiceOverviewTab"), "ServiceOverviewTab"),
    page("settings", () => import("../policy/ServiceSettings"), "ServiceSettings"),
    page("history", () => import("../history/HistoryPage"), "ServiceHistoryTab"),
  ]),
  page("agents", () => import("../agents/AgentsPage"), "AgentsPage"),
  page("lint", () => import("../lint/LintPage"), "LintPage"),
  page("explain", () => import("../explain/ExplainPage"), "ExplainPage"),
  page("route", () => import("../services/RoutePage"), "RoutePage", [
    page("", () => import("../traffic/RouteTrafficTab"), "RouteTrafficTab"),
    page("policy", () => import("../policy/RoutePolicy"), "RoutePolicy"),
  ]),

  // Respond
  page("alerts", () => import("../alerts/AlertsPage"), "AlertsPage"),
  page("incident", () => import("../alerts/IncidentPage"), "IncidentPage"),
  page("rules", () => import("../rules/RulesPage"), "RulesPage"),
  page("rule", () => import("../rules/RulePage"), "RulePage"),
  page("silences", () => import("../silences/SilencesPage"), "SilencesPage", [
    page("new", () => import("../silences/SilencesPage"), "LinkedSilence"),
  ]),
  page("pauses", () => import("../pauses/PausesPage"), "PausesPage", [
    page("new", () => import("../pauses/PausesPage"), "LinkedPause"),
  ]),

  // Change
  page("change", () => import("../policy/ChangePage"), "ChangePage"),
  page("templates", () => import("../templates/TemplatesPage"), "TemplatesPage"),
  page("template", () => import("../templates/TemplatePage"), "TemplatePage"),
  page("canaries", () => import("../canaries/CanariesPage"), "CanariesPage"),
  page("canary", () => import("../canaries/CanaryPage"), "CanaryPage"),
  page("history", () => import("../history/HistoryPage"), "HistoryPage"),
  page("revision", () => import("../history/RevisionPage"), "RevisionPage"),
  page("diff", () => import("../history/DiffPage"), "DiffPage"),

  // Set up
  page("add-service", () => import("../onboarding/AddServicePage"), "AddServicePage"),
  page("receivers", () => import("../receivers/ReceiversPage"), "ReceiversPage", [
    page("", () => import("../receivers/ReceiverList"), "ReceiverList"),
    page("messages", () => import("../receivers/MessageLog"), "MessageLog"),
  ]),
  page("files", () => import("../files/FilesPage"), "FilesPage", [
    page("", () => import("../files/ApplyTab"), "ApplyTab"),
    page("import", () => import("../files/ImportTab"), "ImportTab"),
    page("export", () => import("../files/ExportTab"), "ExportTab"),
  ]),
  page("layers", () => import("../layers/LayersPage"), "LayersPage"),
  page("layer", () => import("../layers/LayerPage"), "LayerPage"),
  page("waivers", () => import("../waivers/WaiversPage"), "WaiversPage"),
  page("audit", () => import("../audit/AuditPage"), "AuditPage"),
  page("tokens", () => import("../tokens/TokensPage"), "TokensPage"),
  page("sessions", () => import("../tokens/SessionsPage"), "SessionsPage"),
  page("server", () => import("../server/ServerPage"), "ServerPage"),
  page("tokens/new", () => import("../tokens/NewTokenPage"), "NewTokenPage"),
];

export const router = createHashRouter([
  { path: "sign-in", loader: followSignInLink, Component: Loading, HydrateFallback: Loading },
  {
    loader: resumeSession,
    shouldRevalidate: () => false,
    HydrateFallback: Loading,
    ErrorBoundary: Broken,
    element: (
      <SessionGate>
        <Shell />
      </SessionGate>
    ),
    // A page that fails leaves the navigation standing.
    children: [{ ErrorBoundary: Broken, children: [...PAGES, { path: "*", Component: NotFound }] }],
  },
]);
