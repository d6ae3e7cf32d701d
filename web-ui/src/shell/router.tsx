import { createHashRouter, type RouteObject } from "react-router";
import { AgentsPage } from "../agents/AgentsPage";
import { AlertsPage } from "../alerts/AlertsPage";
import { IncidentPage } from "../alerts/IncidentPage";
import { AuditPage } from "../audit/AuditPage";
import { CanariesPage } from "../canaries/CanariesPage";
import { CanaryPage } from "../canaries/CanaryPage";
import { ExplainPage } from "../explain/ExplainPage";
import { ApplyTab } from "../files/ApplyTab";
import { ExportTab } from "../files/ExportTab";
import { FilesPage } from "../files/FilesPage";
import { ImportTab } from "../files/ImportTab";
import { DiffPage } from "../history/DiffPage";
import { HistoryPage, ServiceHistoryTab } from "../history/HistoryPage";
import { RevisionPage } from "../history/RevisionPage";
import { LayerPage } from "../layers/LayerPage";
import { LayersPage } from "../layers/LayersPage";
import { LintPage } from "../lint/LintPage";
import { MapPage } from "../map/MapPage";
import { AddServicePage } from "../onboarding/AddServicePage";
import { LinkedPause, PausesPage } from "../pauses/PausesPage";
import { ChangePage } from "../policy/ChangePage";
import { RoutePolicy } from "../policy/RoutePolicy";
import { ServiceSettings } from "../policy/ServiceSettings";
import { MessageLog } from "../receivers/MessageLog";
import { ReceiverList } from "../receivers/ReceiverList";
import { ReceiversPage } from "../receivers/ReceiversPage";
import { RulePage } from "../rules/RulePage";
import { RulesPage } from "../rules/RulesPage";
import { ServerPage } from "../server/ServerPage";
import { RoutePage } from "../services/RoutePage";
import { ServiceOverviewTab } from "../services/ServiceOverviewTab";
import { ServicePage } from "../services/ServicePage";
import { ServicesPage } from "../services/ServicesPage";
import { SessionGate } from "../session/SessionGate";
import { followSignInLink, resumeSession } from "../session/session";
import { LinkedSilence, SilencesPage } from "../silences/SilencesPage";
import { TemplatePage } from "../templates/TemplatePage";
import { TemplatesPage } from "../templates/TemplatesPage";
import { NewTokenPage } from "../tokens/NewTokenPage";
import { SessionsPage } from "../tokens/SessionsPage";
import { TokensPage } from "../tokens/TokensPage";
import { RouteTrafficTab } from "../traffic/RouteTrafficTab";
import { Loading } from "../ui/Loaded";
import { WaiversPage } from "../waivers/WaiversPage";
import { Broken, NotFound } from "./DeadEnds";
import { Shell } from "./Shell";

// All in one script: the pages are small, and asking for each one's files takes longer than reading them all.
const PAGES: RouteObject[] = [
  // Watch
  { index: true, Component: MapPage },
  { path: "services", Component: ServicesPage },
  {
    path: "service",
    Component: ServicePage,
    children: [
      { index: true, Component: ServiceOverviewTab },
      { path: "settings", Component: ServiceSettings },
      { path: "history", Component: ServiceHistoryTab },
    ],
  },
  { path: "agents", Component: AgentsPage },
  { path: "lint", Component: LintPage },
  { path: "explain", Component: ExplainPage },
  {
    path: "route",
    Component: RoutePage,
    children: [
      { index: true, Component: RouteTrafficTab },
      { path: "policy", Component: RoutePolicy },
    ],
  },

  // Respond
  { path: "alerts", Component: AlertsPage },
  { path: "incident", Component: IncidentPage },
  { path: "rules", Component: RulesPage },
  { path: "rule", Component: RulePage },
  { path: "silences", Component: SilencesPage, children: [{ path: "new", Component: LinkedSilence }] },
  { path: "pauses", Component: PausesPage, children: [{ path: "new", Component: LinkedPause }] },

  // Change
  { path: "change", Component: ChangePage },
  { path: "templates", Component: TemplatesPage },
  { path: "template", Component: TemplatePage },
  { path: "canaries", Component: CanariesPage },
  { path: "canary", Component: CanaryPage },
  { path: "history", Component: HistoryPage },
  { path: "revision", Component: RevisionPage },
  { path: "diff", Component: DiffPage },

  // Set up
  { path: "add-service", Component: AddServicePage },
  {
    path: "receivers",
    Component: ReceiversPage,
    children: [
      { index: true, Component: ReceiverList },
      { path: "messages", Component: MessageLog },
    ],
  },
  {
    path: "files",
    Component: FilesPage,
    children: [
      { index: true, Component: ApplyTab },
      { path: "import", Component: ImportTab },
      { path: "export", Component: ExportTab },
    ],
  },
  { path: "layers", Component: LayersPage },
  { path: "layer", Component: LayerPage },
  { path: "waivers", Component: WaiversPage },
  { path: "audit", Component: AuditPage },
  { path: "tokens", Component: TokensPage },
  { path: "sessions", Component: SessionsPage },
  { path: "server", Component: ServerPage },
  { path: "tokens/new", Component: NewTokenPage },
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
