import { Activity, type ReactNode } from "react";
import { SignInPage } from "./SignInPage";
import { session } from "./session";

/** Asks for a token in place of the page, at the same address, so that any link survives signing in. */
export function SessionGate({ children }: { children: ReactNode }) {
  const { identity, signedIn, notice } = session.useValue();
  return (
    <>
      {!signedIn && <SignInPage notice={notice} />}
      {identity && (
        <Activity key={identity.name} mode={signedIn ? "visible" : "hidden"}>
          {children}
        </Activity>
      )}
    </>
  );
}
