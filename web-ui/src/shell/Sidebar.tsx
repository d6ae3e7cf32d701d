import { LogOut, Menu, X } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { messageOf } from "../api/problem";
import logo from "../logo.svg";
import { session, signOut } from "../session/session";
import { Button } from "../ui/Button";
import { announce } from "../ui/Toasts";
import { links } from "./links";
import { QuickSearch } from "./QuickSearch";
import { GROUPS, sectionOf } from "./sections";
import { ThemeSwitch } from "./ThemeSwitch";

/** On a narrow screen it is a bar, whose menu opens beneath it and closes on going anywhere. */
export function Sidebar({ onSkip }: { onSkip(): void }) {
  const { identity } = session.useValue();
  const { pathname, key } = useLocation();
  const [openedAt, setOpenedAt] = useState<string>();
  if (openedAt && openedAt !== key) setOpenedAt(undefined);
  const open = openedAt === key;
  const current = sectionOf(pathname);
  return (
    <header className={open ? "sidebar open" : "sidebar"}>
      <button type="button" className="button skip" onClick={onSkip}>
        Skip to content
      </button>
      <Link className="brand" to={links.map}>
        <img src={logo} alt="" width={26} height={26} />
        Reprise
      </Link>
      <QuickSearch />
      <Button
        className="button quiet menu"
        icon={open ? X : Menu}
        aria-expanded={open}
        onClick={() => setOpenedAt(open ? undefined : key)}
      >
        Menu
      </Button>
      <nav aria-label="Sections">
        {GROUPS.filter(({ sections }) => sections.length > 0).map(({ title, sections }) => (
          <div key={title}>
            <p className="group-title" aria-hidden>
              {title}
            </p>
            <ul aria-label={title}>
              {sections.map(({ label, icon: Icon, to }) => (
                <li key={to}>
                  <Link to={to} aria-current={to === current?.to ? "page" : undefined}>
                    <Icon aria-hidden />
                    {label}
                  </Link>
                </li>
              ))}
            </ul>
          </div>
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
  );
}
