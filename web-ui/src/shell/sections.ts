import {
  Bell,
  BellOff,
  BellPlus,
  Bird,
  Boxes,
  CirclePause,
  FileCode,
  History,
  KeyRound,
  Layers,
  LayoutTemplate,
  ListChecks,
  type LucideIcon,
  Network,
  Plug,
  Plus,
  SearchCode,
  Send,
  SlidersHorizontal,
} from "lucide-react";
import type { Place } from "../ui/Page";
import { links } from "./links";

export const FILE_TABS = [
  { label: "Plan and apply", to: links.files },
  { label: "Import", to: links.import() },
  { label: "Export", to: links.export() },
];

export const CAP_TABS = [
  { label: "Layers", to: links.layers },
  { label: "Waivers", to: links.waivers },
];

export const RECEIVER_TABS = [
  { label: "Receivers", to: links.receivers },
  { label: "Messages", to: links.messages() },
];

export const ADMIN_TABS = [
  { label: "Tokens", to: links.tokens },
  { label: "Sessions", to: links.sessions },
  { label: "Audit log", to: links.audit() },
  { label: "Server", to: links.server },
];

/** `also` matches the paths of the pages that belong to it, besides its own, its tabs' and those below them. */
export type Section = { label: string; icon: LucideIcon; to: string; tabs?: Place[]; also?: RegExp };

/** The navigation, grouped by what people come to do. The quick search offers the same pages. */
export const GROUPS: { title: string; sections: Section[] }[] = [
  {
    title: "Watch",
    sections: [
      { label: "Map", icon: Network, to: links.map },
      { label: "Services", icon: Boxes, to: links.services, also: /^\/(service|route)(\/|$)/ },
      { label: "Agents", icon: Plug, to: links.agents() },
      { label: "Lint", icon: ListChecks, to: links.lint() },
      { label: "Explain", icon: SearchCode, to: links.explain() },
    ],
  },
  {
    title: "Respond",
    sections: [
      { label: "Alerts", icon: Bell, to: links.alerts, also: /^\/incident$/ },
      { label: "Alert rules", icon: BellPlus, to: links.rules, also: /^\/rule$/ },
      { label: "Silences", icon: BellOff, to: links.silences },
      { label: "Pauses", icon: CirclePause, to: links.pauses },
    ],
  },
  {
    title: "Change",
    sections: [
      { label: "Change a policy", icon: SlidersHorizontal, to: links.changePolicy() },
      { label: "Templates", icon: LayoutTemplate, to: links.templates, also: /^\/template$/ },
      { label: "Canaries", icon: Bird, to: links.canaries, also: /^\/canary$/ },
      { label: "History", icon: History, to: links.history(), also: /^\/(revision|diff)$/ },
      { label: "Policy files", icon: FileCode, to: links.files, tabs: FILE_TABS },
    ],
  },
  {
    title: "Set up",
    sections: [
      { label: "Add a service", icon: Plus, to: links.addService() },
      { label: "Layers and waivers", icon: Layers, to: links.layers, tabs: CAP_TABS, also: /^\/layer$/ },
      { label: "Receivers", icon: Send, to: links.receivers, tabs: RECEIVER_TABS },
      { label: "Administration", icon: KeyRound, to: links.tokens, tabs: ADMIN_TABS },
    ],
  },
];

const SECTIONS = GROUPS.flatMap(({ sections }) => sections);

/** Every page that can be jumped to by name. A section with tabs is found by each of them. */
export const PLACES = SECTIONS.flatMap(({ label, icon, to, tabs = [{ label, to }] }) =>
  tabs.map((tab) => ({ icon, to: tab.to, label: tab.label === label ? label : `${label}: ${tab.label}` })),
);

/** The section that a path belongs to: the one with the longest address, if several lead to it. */
export function sectionOf(path: string): Section | undefined {
  const leads = ({ to }: Place) => path === to || path.startsWith(`${to}/`);
  return SECTIONS.filter((section) => leads(section) || section.tabs?.some(leads) || section.also?.test(path))
    .sort((a, b) => a.to.length - b.to.length)
    .at(-1);
}
