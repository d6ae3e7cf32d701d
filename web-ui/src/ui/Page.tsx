import { type ReactNode, useEffect } from "react";
import { Link, NavLink } from "react-router";

export type Place = { label: string; to: string };

type Props = {
  title: string;
  heading?: ReactNode;
  above?: Place[];
  about?: ReactNode;
  actions?: ReactNode;
  tabs?: Place[];
  children: ReactNode;
};

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Reprise`;
  }, [title]);
}

export function Page({ title, heading = title, above, about, actions, tabs, children }: Props) {
  useTitle(title);
  return (
    <div className="stack">
      <header className="page-head">
        <div>
          {above && (
            <nav className="crumbs" aria-label="Breadcrumbs">
              {above.map(({ label, to }) => (
                <Link key={to} to={to}>
                  {label}
                </Link>
              ))}
            </nav>
          )}
          <h1>{heading}</h1>
          {about && <div className="row muted">{about}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
        {tabs && (
          <nav className="tabs" aria-label="Views">
            {tabs.map(({ label, to }) => (
              <NavLink key={to} to={to} end>
                {label}
              </NavLink>
            ))}
          </nav>
        )}
      </header>
      {children}
    </div>
  );
}
