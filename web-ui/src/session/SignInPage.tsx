import "./sign-in.css";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { messageOf } from "../api/problem";
import logo from "../logo.svg";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { useTitle } from "../ui/Page";
import { SingleSignOn } from "./SingleSignOn";
import { type Session, signIn } from "./session";

export function SignInPage({ notice }: Pick<Session, "notice">) {
  useTitle("Sign in");
  const [token, setToken] = useState("");
  const attempt = useMutation({ mutationFn: signIn, gcTime: 0 });
  const options = api.useQuery("get", "/api/v1/session/options", {}, { refetchInterval: false }).data;
  return (
    <main className="sign-in">
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate({ token: token.trim() });
        }}
      >
        <img src={logo} alt="" width={40} height={40} />
        <div>
          <h1>Sign in to Reprise</h1>
          <p className="muted">Retry policies, traffic and alerts for your services.</p>
        </div>
        {notice && <Notice tone={notice.tone}>{notice.text}</Notice>}
        {options?.singleSignOn && <SingleSignOn provider={options.provider} />}
        <Field
          label="Token"
          type="password"
          autoComplete="current-password"
          autoFocus
          required
          value={token}
          onChange={setToken}
          error={attempt.error ? messageOf(attempt.error) : undefined}
        />
        <Button type="submit" look={options?.singleSignOn ? "plain" : "primary"} busy={attempt.isPending}>
          Sign in
        </Button>
        <p className="muted small">
          An admin can make you a token. On a new server, use <code>REPRISE_ADMIN_TOKEN</code>, or the file{" "}
          <code>admin-token</code> in its data directory.
        </p>
      </form>
    </main>
  );
}
