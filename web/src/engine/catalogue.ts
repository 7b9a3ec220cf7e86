// The demo's catalogue, which the engine writes out when the site is built.

import written from "../../generated/catalogue.json";
import type { Catalogue } from "../../generated/engine";

export const catalogue = written as Catalogue;
