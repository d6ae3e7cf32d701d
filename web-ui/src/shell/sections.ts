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
  ScrollText,
  SearchCode,
  Send,
  SlidersHorizontal,
} from "lucide-react";
import { links } from "./links";

/** `also` matches the paths of the pages that belong to it, besides its own and those below that. */
export type Section = { label: string; icon: LucideIcon; to: string; also?: RegExp };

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
    ],
  },
  {
    title: "Set up",
    sections: [
      { label: "Add a service", icon: Plus, to: links.addService() },
      { label: "Policy files", icon: FileCode, to: links.files },
      { label: "Layers and waivers", icon: Layers, to: links.layers, also: /^\/(layer|waivers)$/ },
      { label: "Receivers", icon: Send, to: links.receivers },
      { label: "Tokens", icon: KeyRound, to: links.tokens },
      { label: "Audit log", icon: ScrollText, to: links.audit() },
    ],
  },
];

export const SECTIONS = GROUPS.flatMap(({ sections }) => sections);

/** The section that a path belongs to: the one with the longest address, if several lead to it. */
export function sectionOf(path: string): Section | undefined {
  return SECTIONS.filter(({ to, also }) => path === to || path.startsWith(`${to}/`) || also?.test(path))
    .sort((a, b) => a.to.length - b.to.length)
    .at(-1);
}
