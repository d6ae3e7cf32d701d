import { LogIn } from "lucide-react";
import { useLocation } from "react-router";
import { addressOf } from "../api/client";

/** Leaves for the provider, and comes back to the page that was asked for. */
export function SingleSignOn({ provider }: { provider?: string | null }) {
  const { pathname, search } = useLocation();
  return (
    <>
      <a className="button primary provider" href={addressOf("/api/v1/session/sso", { next: pathname + search })}>
        <LogIn aria-hidden />
        Sign in with {provider ?? "single sign-on"}
      </a>
      <p className="otherwise muted small">or with a token</p>
    </>
  );
}
