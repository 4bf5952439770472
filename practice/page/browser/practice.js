// The program of the Practice page.

import { startDrills } from "./drilling.js";

const drillsPlace = document.querySelector("#drills .cartlab-drills");
if (drillsPlace) startDrills(drillsPlace, Reflect.get(window, "cartlabKinds"));
