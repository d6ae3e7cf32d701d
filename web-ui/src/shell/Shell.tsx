import "./shell.css";
import { Bell, Boxes, CirclePause, KeyRound, LogOut } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, Outlet, ScrollRestoration, useLocation } from "react-router";
import { messageOf } from "../api/problem";
import logo from "../logo.svg";
import { session, signOut } from "../session/session";
import { Button } from "../ui/Button";
import { announce, Toasts } from "../ui/Toasts";
import { links } from "./links";
import { StatusBar } from "./StatusBar";
import { ThemeSwitch } from "./ThemeSwitch";

const SECTIONS = [
  { label: "Services", icon: Boxes, to: links.services, paths: /^\/($|service|route)/ },
  { label: "Alerts", icon: Bell, to: links.alerts, paths: /^\/alerts/ },
  { label: "Pauses", icon: CirclePause, to: links.pauses, paths: /^\/pauses/ },
  { label: "Tokens", icon: KeyRound, to: links.tokens, paths: /^\/tokens/ },
];

export function Shell() {
  const { identity } = session.useValue();
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  const page = pathname.split("/")[1];
  const lastPage = useRef(page);
  // The link that led here may be gone, which would leave a keyboard user nowhere.
  useEffect(() => {
    if (lastPage.current !== page) main.current?.focus({ preventScroll: true });
    lastPage.current = page;
  }, [page]);

  return (
    <div className="shell">
      <header className="sidebar">
        <button type="button" className="button skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <Link className="brand" to={links.services}>
          <img src={logo} alt="" width={26} height={26} />
          Reprise
        </Link>
        <nav aria-label="Sections">
          {SECTIONS.map(({ label, icon: Icon, to, paths }) => (
            <Link key={to} to={to} aria-current={paths.test(pathname) ? "page" : undefined}>
              <Icon aria-hidden />
              {label}
            </Link>
          ))}
        </nav>
        <div className="account">
          <p>
            <strong title={identity?.name}>{identity?.name}</strong>
            <span className="muted">{identity?.role} role</span>
          </p>
          <ThemeSwitch />
          <Button
            look="quiet"
            icon={LogOut}
            aria-label="Sign out"
            onClick={() => signOut().catch((error) => announce(`You are still signed in. ${messageOf(error)}`))}
          />
        </div>
      </header>
      <div className="content">
        <StatusBar />
        <main ref={main} tabIndex={-1}>
          <Outlet />
        </main>
      </div>
      <Toasts />
      <ScrollRestoration />
    </div>
  );
}
