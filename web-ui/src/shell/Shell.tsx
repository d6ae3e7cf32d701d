import "./shell.css";
import { useEffect, useRef } from "react";
import { Outlet, ScrollRestoration, useLocation } from "react-router";
import { Toasts } from "../ui/Toasts";
import { Sidebar } from "./Sidebar";
import { StatusBar } from "./StatusBar";

export function Shell() {
  const { pathname, key } = useLocation();
  const main = useRef<HTMLElement>(null);
  const page = pathname.split("/")[1];
  const last = useRef({ page, key });
  // On a new page, or once the link that led here is gone, a keyboard user would be left nowhere.
  useEffect(() => {
    const lost = last.current.key !== key && document.activeElement === document.body;
    if (last.current.page !== page || lost) main.current?.focus({ preventScroll: true });
    last.current = { page, key };
  }, [page, key]);

  return (
    <div className="shell">
      <Sidebar onSkip={() => main.current?.focus()} />
      <div className="content">
        <StatusBar />
        <main ref={main} tabIndex={-1}>
          <Outlet />
        </main>
      </div>
      <Toasts />
      {/* Every address that is opened from outside has the same key, and would open where the last was left. */}
      <ScrollRestoration getKey={({ key, pathname, search }) => (key === "default" ? pathname + search : key)} />
    </div>
  );
}
