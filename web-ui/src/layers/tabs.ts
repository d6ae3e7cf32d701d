import { links } from "../shell/links";

export const CAP_TABS = [
  { label: "Layers", to: links.layers },
  { label: "Waivers", to: links.waivers },
];
