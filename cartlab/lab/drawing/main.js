// A step's picture as the output of a notebook's cell.

import { mount } from "../../explore/browser/page.js";
import { downloadButton, drawPicture } from "./picture.js";

mount("drawing", (root, given) => {
  root.append(drawPicture(given));
  if (given.program) root.append(downloadButton(() => given.program));
});
