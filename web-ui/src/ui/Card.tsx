import { type ReactNode, useId } from "react";

type Props = { title: string; about?: ReactNode; actions?: ReactNode; children: ReactNode };

export function Card({ title, about, actions, children }: Props) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {about && <p className="muted small">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
