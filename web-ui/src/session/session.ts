import { type LoaderFunctionArgs, replace } from "react-router";
import { http, queries } from "../api/client";
import { messageOf, statusOf } from "../api/problem";
import type { Identity, Role, SignIn } from "../api/schema";
import { createStore } from "../ui/store";

type Session = {
  /** Stays set when a session ends by itself, so that the page and its draft can wait for its owner. */
  identity?: Identity;
  signedIn: boolean;
  /** Why sign-in is being asked for, if there is more to say. */
  notice?: string;
};

export const session = createStore<Session>({ signedIn: false });

// Added after the client's own middleware, and so sees responses before it throws.
http.use({
  onResponse({ response, schemaPath }) {
    const { signedIn, identity } = session.get();
    if (response.status === 401 && signedIn && schemaPath !== "/api/v1/session") {
      session.set({ identity, signedIn: false, notice: "Your session has ended. Sign in to carry on where you were." });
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

/** Spends the code of a sign-in link, and takes it out of the address bar and the history. */
export async function followSignInLink({ request }: LoaderFunctionArgs) {
  const code = new URL(request.url).searchParams.get("code");
  if (code) await signIn({ code }).catch((error) => session.set({ ...session.get(), notice: messageOf(error) }));
  return replace("/");
}

const RANK: Record<Role, number> = { agent: 0, viewer: 1, editor: 2, admin: 3 };

/** Why the user may not do what needs a role, to a service if one is named; undefined if they may. */
export function useDenial(needed: Role, service?: string): string | undefined {
  const { role = "viewer", services } = session.useValue().identity ?? {};
  if (RANK[role] < RANK[needed]) return `This needs the ${needed} role, and you have the ${role} role.`;
  const beyond = service !== undefined && services && !services.includes(service);
  return beyond ? `Your token may change only ${services.join(", ")}.` : undefined;
}
