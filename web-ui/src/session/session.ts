import { type LoaderFunctionArgs, replace } from "react-router";
import { http, queries } from "../api/client";
import { messageOf, statusOf } from "../api/problem";
import type { Identity, Role, SignIn } from "../api/schema";
import { createStore } from "../ui/store";

export type Session = {
  /** Stays set when a session ends by itself, so that the page and its draft can wait for its owner. */
  identity?: Identity;
  signedIn: boolean;
  /** Why sign-in is being asked for, if there is more to say. */
  notice?: { tone: "info" | "bad"; text: string };
};

export const session = createStore<Session>({ signedIn: false });

// Added after the client's own middleware, and so sees responses before it throws.
http.use({
  onResponse({ response, schemaPath }) {
    const { signedIn, identity } = session.get();
    if (response.status === 401 && signedIn && schemaPath !== "/api/v1/session") {
      session.set({
        identity,
        signedIn: false,
        notice: { tone: "info", text: "Your session has ended. Sign in to carry on where you were." },
      });
    }
  },
});

export async function signIn(proof: SignIn) {
  const { data: identity } = await http.POST("/api/v1/session", { body: proof });
  if (identity?.name !== session.get().identity?.name) queries.removeQueries();
  session.set({ identity, signedIn: true });
}

export async function signOut() {
  await http.DELETE("/api/v1/session");
  session.set({ signedIn: false });
  queries.removeQueries();
}

/** Picks up the session of an earlier visit, if its cookie still holds. */
export async function resumeSession() {
  if (session.get().identity) return;
  try {
    session.set({ identity: (await http.GET("/api/v1/session")).data, signedIn: true });
  } catch (error) {
    if (statusOf(error) !== 401) throw error;
  }
}

/** By the server's code for each. The words are not in the address, so that no link can put its own on the page. */
const SSO_FAILURES = new Map([
  ["no-role", "The provider knows you, but none of your groups has a role in Reprise. Ask an admin for one."],
  ["denied", "The provider refused the sign-in, or it was cancelled."],
  ["expired", "That sign-in took over 10 minutes, or began in another browser. Try again."],
  ["unavailable", "The provider cannot be reached. Try again later, or use a token."],
]);

const SSO_FAILED = "Single sign-on failed. The server's log has the cause.";

/** Spends the code of a sign-in link, or reports a failed single sign-on, and takes either out of the address. */
export async function followSignInLink({ request }: LoaderFunctionArgs) {
  const { code, error } = Object.fromEntries(new URL(request.url).searchParams);
  const refuse = (text: string) => session.set({ ...session.get(), notice: { tone: "bad", text } });
  if (code) await signIn({ code }).catch((cause) => refuse(messageOf(cause)));
  else if (error) refuse(SSO_FAILURES.get(error) ?? SSO_FAILED);
  return replace("/");
}

const RANK: Record<Role, number> = { agent: 0, viewer: 1, editor: 2, admin: 3 };

/** Why the user may not do what needs a role, to a service if one is named; undefined if they may. */
export function useDenial(needed: Role, service?: string): string | undefined {
  return denialOf(session.useValue().identity, needed, service);
}

export function denialOf(identity: Identity | undefined, needed: Role, service?: string): string | undefined {
  const { role = "viewer", services } = identity ?? {};
  if (RANK[role] < RANK[needed]) return `This needs the ${needed} role, and you have the ${role} role.`;
  const beyond = service !== undefined && services && !services.includes(service);
  return beyond ? `Your token may change only ${services.join(", ")}.` : undefined;
}
