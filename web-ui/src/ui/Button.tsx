import { Lock, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { announce } from "./Toasts";

type Props = ComponentProps<"button"> & {
  look?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Why it cannot be used. It stays in the tab order, and says so when pointed at or pressed. */
  denied?: string;
  busy?: boolean;
};

export function Button({ look = "plain", icon, denied, busy, children, onClick, ...rest }: Props) {
  const Icon = denied ? Lock : icon;
  return (
    <button
      type="button"
      className={`button ${look}`}
      aria-disabled={denied || busy ? true : undefined}
      title={denied ?? rest["aria-label"]}
      onClick={(event) => {
        if (!denied && !busy) return onClick?.(event);
        event.preventDefault();
        if (denied) announce(denied);
      }}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
