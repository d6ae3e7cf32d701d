import { createHashRouter } from "react-router";
import { AlertSettings } from "../alerts/AlertSettings";
import { AlertList, AlertsPage } from "../alerts/AlertsPage";
import { PausesPage } from "../pauses/PausesPage";
import { RoutePolicy } from "../policy/RoutePolicy";
import { ServiceSettings } from "../policy/ServiceSettings";
import { RoutePage } from "../services/RoutePage";
import { ServiceOverviewTab, ServicePage } from "../services/ServicePage";
import { ServicesPage } from "../services/ServicesPage";
import { SessionGate } from "../session/SessionGate";
import { followSignInLink, resumeSession } from "../session/session";
import { NewTokenPage } from "../tokens/NewTokenPage";
import { TokensPage } from "../tokens/TokensPage";
import { RouteTrafficTab } from "../traffic/RouteTrafficTab";
import { Loading } from "../ui/Loaded";
import { Broken, NotFound } from "./DeadEnds";
import { Shell } from "./Shell";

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
    children: [
      { index: true, Component: ServicesPage },
      {
        path: "service",
        Component: ServicePage,
        children: [
          { index: true, Component: ServiceOverviewTab },
          { path: "settings", Component: ServiceSettings },
        ],
      },
      {
        path: "route",
        Component: RoutePage,
        children: [
          { index: true, Component: RouteTrafficTab },
          { path: "policy", Component: RoutePolicy },
        ],
      },
      {
        path: "alerts",
        Component: AlertsPage,
        children: [
          { index: true, Component: AlertList },
          { path: "settings", Component: AlertSettings },
        ],
      },
      { path: "pauses", Component: PausesPage },
      { path: "tokens", Component: TokensPage },
      { path: "tokens/new", Component: NewTokenPage },
      { path: "*", Component: NotFound },
    ],
  },
]);
