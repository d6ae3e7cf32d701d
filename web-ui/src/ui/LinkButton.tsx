import type { ComponentProps } from "react";
import { Link } from "react-router";
import { Button } from "./Button";

type Props = Pick<ComponentProps<typeof Button>, "look" | "icon" | "denied" | "children"> & { to: string };

/** A link that looks like a button. While it is denied it is one, and says why. */
export function LinkButton({ to, ...button }: Props) {
  const { look = "plain", icon: Icon, denied, children } = button;
  if (denied) return <Button {...button} />;
  return (
    <Link className={`button ${look}`} to={to}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}
