import { BellRing, type LucideIcon, Mail, MessageSquare, Webhook } from "lucide-react";
import { api, REFRESH } from "../api/client";
import type { ReceiverType, StoredReceiver } from "../api/schema";

export type Secret = "secret" | "username" | "password" | "token";

type Traits = {
  label: string;
  icon: LucideIcon;
  example: string;
  urlHint: string;
  secrets: Secret[];
  plaintext?: string;
};

export const TYPES: Record<ReceiverType, Traits> = {
  webhook: {
    label: "Webhook",
    icon: Webhook,
    example: "https://hooks.example.com/reprise",
    urlHint: "It is sent Alertmanager's webhook payload.",
    secrets: ["secret"],
  },
  alertmanager: {
    label: "Alertmanager",
    icon: BellRing,
    example: "http://alertmanager:9093",
    urlHint: "Without /api/v2/alerts. For a cluster, add a receiver for each member.",
    secrets: ["username", "password", "token"],
    plaintext: "Lets the password or token go to an http:// address.",
  },
  slack: {
    label: "Slack",
    icon: MessageSquare,
    example: "https://hooks.slack.com/services/…",
    urlHint: "An incoming webhook's.",
    secrets: [],
  },
  email: {
    label: "Email",
    icon: Mail,
    example: "smtp://mail.example.com:587",
    urlHint: "smtp:// for STARTTLS, or smtps:// for TLS from the start.",
    secrets: ["username", "password"],
    plaintext: "Sends mail unencrypted: for a relay on the same machine.",
  },
};

export function holds({ hasSecret, hasPassword, hasToken }: StoredReceiver, secret: Secret): boolean {
  return { secret: hasSecret, username: hasPassword, password: hasPassword, token: hasToken }[secret];
}

export function useStoredReceivers() {
  return api.useQuery("get", "/api/v1/policies/receivers", {}, { refetchInterval: REFRESH.settings });
}
