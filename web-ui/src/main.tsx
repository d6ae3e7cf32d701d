import "./ui/theme.css";
import "./ui/layout.css";
import "./ui/controls.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router/dom";
import { queries } from "./api/client";
import { giveHeadStart } from "./shell/headStart";
import { router } from "./shell/router";
import { restoreTheme } from "./shell/ThemeSwitch";

giveHeadStart(location.hash.slice(1));
restoreTheme();
createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
